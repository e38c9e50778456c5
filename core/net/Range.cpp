#include "core/net/Range.h"

namespace cidrplan {

Range Range::prefix(Address address, int length)
{
    const Uint128 hostMask = lowBits(addressBits(address.family) - length);
    return {{address.family, address.value & ~hostMask}, {address.family, address.value | hostMask}};
}

bool Range::isPrefix() const
{
    return *this == enclosingPrefix();
}

std::optional<Range> Range::intersection(const Range &other) const
{
    if (!overlaps(other))
        return std::nullopt;
    return Range{std::max(first, other.first), std::min(last, other.last)};
}

Range Range::enclosingPrefix() const
{
    return prefix(first, addressBits(family()) - bitWidth(first.value ^ last.value));
}

std::vector<Range> Range::prefixes() const
{
    std::vector<Range> result;
    for (Address next = first;; next = result.back().last + 1) {
        int blockLength = Range{next, last}.length();
        while (!Range{next, last}.contains(prefix(next, blockLength)))
            ++blockLength;
        result.push_back(prefix(next, blockLength));
        if (result.back().last == last)
            return result;
    }
}

std::string Range::toString() const
{
    return first.toString() + (isPrefix() ? '/' + std::to_string(length()) : '-' + last.toString());
}

} // namespace cidrplan
