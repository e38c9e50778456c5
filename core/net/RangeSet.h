#pragma once

#include "core/net/Range.h"

#include <span>

namespace cidrplan {

/// A set of addresses, kept as sorted ranges that neither overlap nor touch.
class RangeSet {
public:
    RangeSet() = default;
    explicit RangeSet(std::vector<Range> ranges);

    const std::vector<Range> &ranges() const { return m_ranges; }
    bool isEmpty() const { return m_ranges.empty(); }
    bool hasFamily(Family family) const { return overlaps(Range::everything(family)); }
    Count size() const;

    /// The members that share an address with `range`, uncut.
    std::span<const Range> touching(const Range &range) const;
    bool overlaps(const Range &range) const { return !touching(range).empty(); }
    bool contains(const Range &range) const;

    /// The parts of `parent` that are not in the set.
    RangeSet gapsIn(const Range &parent) const;
    /// The largest aligned prefix inside the set; the lowest of equals.
    std::optional<Range> largestPrefix() const;

private:
    std::vector<Range> m_ranges;
};

/// The prefix of `length` inside `within` that is nearest to `origin` and clear of all the `taken` sets.
/// The cost grows with the obstacles passed, not with the size of the sets.
std::optional<Range> nearestFreePrefix(int length, Address origin, const Range &within,
                                       std::span<const RangeSet *const> taken);

} // namespace cidrplan
