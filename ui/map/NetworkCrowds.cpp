#include "ui/map/NetworkCrowds.h"

namespace cidrplan {
namespace {

constexpr std::ptrdiff_t mostTiers = 8;
/// So few are drawn one by one.
constexpr std::ptrdiff_t mostUncrowded = 2;

} // namespace

NetworkCrowds::NetworkCrowds(const Analysis &analysis) : m_analysis(analysis)
{
    const NetworkIndex &index = analysis.networks();
    PerFamily<std::array<std::vector<const NetworkRange *>, 4>> alike;
    std::vector<Range> all;
    all.reserve(index.ranges().size());
    for (const NetworkRange &range : index.ranges()) {
        alike[range.range.family()].at(static_cast<int>(range.network->use)).push_back(&range);
        all.push_back(range.range);
    }
    for (const Family family : bothFamilies)
        std::ranges::transform(alike[family], m_tiers[family].begin(), tiersOf);
    m_scales = CrowdScale::of(all);
    m_networks.reserve(std::ssize(index.networks()));
    for (const Network &network : index.networks())
        m_networks.insert(network.entry.id, &network);
}

std::vector<NetworkCrowds::Tier> NetworkCrowds::tiersOf(std::vector<const NetworkRange *> ranges)
{
    std::ranges::stable_sort(ranges, {}, &NetworkRange::range);
    std::vector<Tier> tiers;
    // Backwards, contents come before their containers: a range goes one tier above the highest that it holds.
    std::vector<Address> lowestEnds;
    std::ptrdiff_t tier = 0;
    for (auto each = ranges.rbegin(); each != ranges.rend(); ++each) {
        const Range &range = (*each)->range;
        if (each == ranges.rbegin() || range != (*std::prev(each))->range)
            tier = std::min(std::ranges::upper_bound(lowestEnds, range.last) - lowestEnds.begin(), mostTiers - 1);
        if (tier == std::ssize(tiers)) {
            tiers.emplace_back();
            lowestEnds.push_back(range.last);
        }
        lowestEnds[tier] = std::min(lowestEnds[tier], range.last);
        tiers[tier].push_back({*each, range.last});
    }
    for (Tier &members : tiers) {
        std::ranges::reverse(members);
        for (std::size_t index = 1; index < members.size(); ++index)
            members[index].reach = std::max(members[index].reach, members[index - 1].reach);
    }
    return tiers;
}

std::span<const NetworkRange> NetworkCrowds::rangesOf(EntryId network) const
{
    const Network *found = m_networks.value(network);
    return found != nullptr ? m_analysis.networks().rangesOf(*found) : std::span<const NetworkRange>();
}

std::vector<NetworkCrowds::Crowd> NetworkCrowds::between(const std::vector<Address> &edges, NetworkUse use) const
{
    std::vector<Crowd> crowds;
    const auto add = [&](Tier::const_iterator begin, Tier::const_iterator end) {
        if (end - begin > mostUncrowded) {
            crowds.push_back({begin->source, {begin->source->range.first, std::prev(end)->reach}, end - begin});
            return;
        }
        for (; begin != end; ++begin)
            crowds.push_back({begin->source, begin->source->range, 1});
    };
    const auto startOf = [](const Member &member) { return member.source->range.first; };
    for (const Tier &tier : m_tiers[edges.front().family].at(static_cast<int>(use))) {
        auto begin = std::ranges::lower_bound(tier, edges.front(), {}, &Member::reach);
        for (std::size_t edge = 1; edge < edges.size(); ++edge) {
            const auto end = std::ranges::upper_bound(begin, tier.end(), edges[edge], {}, startOf);
            // One that runs on past the next edge is wide enough for a bar of its own.
            const bool lastIsWide =
                begin != end && edge + 1 < edges.size() && std::prev(end)->source->range.last > edges[edge + 1] &&
                std::prev(end)->source->range != begin->source->range;
            const auto split = lastIsWide ? std::prev(end) : end;
            add(begin, split);
            add(split, end);
            begin = end;
        }
    }
    return crowds;
}

} // namespace cidrplan
