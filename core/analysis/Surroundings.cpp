#include "core/analysis/Surroundings.h"

namespace cidrplan {

Surroundings::Surroundings(const Cluster &cluster, const NetworkIndex &index, const QList<Entry> &links)
    : m_index(&index), m_name(cluster.name()), m_domain(cluster.domain)
{
    for (const Entry &link : links) {
        if (!link.items(Key::LinkClusters).contains(Item{m_name}))
            continue;
        m_linked = true;
        m_submariner = m_submariner || link.text(Key::LinkKind).toLower() == u"submariner";
        for (const Item &name : link.items(Key::LinkNetworks)) {
            for (const Network *network : index.named(name.text)) {
                if (!reaches(*network))
                    m_throughLinks.append(network);
            }
        }
    }

    std::vector<Range> pools;
    for (const NetworkRange &pool : index.inDomain(m_domain, NetworkUse::Pool).items()) {
        m_hasPools[pool.range.family()] = true;
        if (!pool.network->entry.has(Key::HeldFor) || pool.network->isHeldFor(m_name))
            pools.push_back(pool.range);
    }
    m_pools = RangeSet(std::move(pools));

    for (const EffectiveRange &subnet : cluster.rangesOf(Key::Nodes)) {
        for (const NetworkRange &candidate : overlapping(Range::single(subnet.range.first), NetworkUse::Used)) {
            if (candidate.range.contains(subnet.range) || holds(*candidate.network, subnet.range))
                m_homes.insert(candidate.network);
        }
    }
}

QList<NetworkRange> Surroundings::overlapping(const Range &range, NetworkUse use) const
{
    QList<NetworkRange> result;
    const auto take = [&](const NetworkRange &found) {
        if (!found.network->isHeldFor(m_name))
            result.append(found);
    };
    m_index->inDomain(m_domain, use).forEachOverlap(range, take);
    for (const Network *network : m_throughLinks) {
        for (const NetworkRange &candidate : m_index->rangesOf(*network)) {
            if (network->use == use && candidate.range.overlaps(range))
                take(candidate);
        }
    }
    return result;
}

bool Surroundings::reaches(const Network &network) const
{
    return network.domain == m_domain || m_throughLinks.contains(&network);
}

bool Surroundings::holds(const Network &network, const Range &range) const
{
    std::vector<Range> parts;
    m_index->inDomain(network.domain, network.use).forEachOverlap(range, [&](const NetworkRange &found) {
        if (found.network == &network)
            parts.push_back(found.range);
    });
    return RangeSet(std::move(parts)).contains(range);
}

} // namespace cidrplan
