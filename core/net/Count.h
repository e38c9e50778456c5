#pragma once

#include "core/net/Address.h"

#include <algorithm>

namespace cidrplan {

/// A number of addresses, nodes or pods. It stops at 2^53 - 1, the largest integer that JSON readers keep exact.
using Count = std::int64_t;
inline constexpr Count maxCount = (Count{1} << 53) - 1;

constexpr Count toCount(Uint128 value)
{
    return value > static_cast<Uint128>(maxCount) ? maxCount : static_cast<Count>(value);
}

constexpr Count powerOfTwo(int exponent)
{
    if (exponent < 0)
        return 0;
    return exponent >= 53 ? maxCount : Count{1} << exponent;
}

constexpr Count sum(Count left, Count right)
{
    return std::min(left + right, maxCount);
}

constexpr Count product(Count left, Count right)
{
    return toCount(static_cast<Uint128>(left) * static_cast<Uint128>(right));
}

/// Never negative, and a count that has hit the ceiling stays there.
constexpr Count difference(Count left, Count right)
{
    return left == maxCount ? maxCount : std::max<Count>(left - right, 0);
}

/// Rounded down; a count that has hit the ceiling stays there.
constexpr Count quotient(Count total, Count each)
{
    return total == maxCount ? maxCount : total / each;
}

constexpr Count quotientRoundedUp(Count total, Count each)
{
    return (total + each - 1) / each;
}

} // namespace cidrplan
