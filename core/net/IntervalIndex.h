#pragma once

#include "core/net/Range.h"

namespace cidrplan {

/// Finds the items that overlap a range in logarithmic time per hit. `Item` has a `range` member.
template <typename Item>
class IntervalIndex {
public:
    IntervalIndex() = default;

    explicit IntervalIndex(std::vector<Item> items) : m_items(std::move(items)), m_reach(m_items.size())
    {
        std::ranges::stable_sort(m_items, {}, &Item::range);
        computeReach(0, m_items.size());
    }

    /// In address order.
    const std::vector<Item> &items() const { return m_items; }

    /// Calls `visit` in address order.
    template <typename Visit>
    void forEachOverlap(const Range &range, const Visit &visit) const
    {
        search(0, m_items.size(), range, visit);
    }

private:
    // The sorted items form an implicit tree: the middle of each span is its root, and knows the span's highest end.
    Address computeReach(std::size_t begin, std::size_t end)
    {
        if (begin == end)
            return {};
        const std::size_t root = begin + (end - begin) / 2;
        m_reach[root] = std::max({m_items[root].range.last, computeReach(begin, root), computeReach(root + 1, end)});
        return m_reach[root];
    }

    template <typename Visit>
    void search(std::size_t begin, std::size_t end, const Range &range, const Visit &visit) const
    {
        const std::size_t root = begin + (end - begin) / 2;
        if (begin == end || m_reach[root] < range.first || m_items[begin].range.first > range.last)
            return;
        search(begin, root, range, visit);
        if (m_items[root].range.overlaps(range))
            visit(m_items[root]);
        search(root + 1, end, range, visit);
    }

    std::vector<Item> m_items;
    std::vector<Address> m_reach;
};

} // namespace cidrplan
