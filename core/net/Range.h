#pragma once

#include "core/net/Address.h"
#include "core/net/Count.h"

#include <optional>
#include <vector>

namespace cidrplan {

/// Consecutive addresses of one family. `last` is inclusive, because the size of ::/0 needs 129 bits.
struct Range {
    Address first;
    Address last;

    static Range single(Address address) { return {address, address}; }
    /// The prefix of that length which holds `address`.
    static Range prefix(Address address, int length);
    static Range everything(Family family) { return prefix({family, 0}, 0); }

    Family family() const { return first.family; }
    /// The size less one.
    Uint128 extent() const { return last.value - first.value; }
    Count size() const { return sum(toCount(extent()), 1); }
    /// Log2 of the size, rounded up.
    int hostBits() const { return bitWidth(extent()); }
    /// The prefix length, or that of the smallest prefix which is at least as large.
    int length() const { return addressBits(family()) - hostBits(); }
    bool isPrefix() const;

    bool contains(Address address) const { return first <= address && address <= last; }
    bool contains(const Range &other) const { return first <= other.first && other.last <= last; }
    /// False across families.
    bool overlaps(const Range &other) const { return first <= other.last && other.first <= last; }
    std::optional<Range> intersection(const Range &other) const;

    /// The smallest prefix that holds the whole range.
    Range enclosingPrefix() const;
    /// The fewest prefixes that make up the range, in address order.
    std::vector<Range> prefixes() const;

    /// A CIDR where the range is one, else "first-last".
    std::string toString() const;

    bool operator==(const Range &) const = default;
    /// Address order, containers before their contents.
    std::strong_ordering operator<=>(const Range &other) const
    {
        return first != other.first ? first <=> other.first : other.last <=> last;
    }
};

} // namespace cidrplan
