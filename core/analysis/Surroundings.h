#pragma once

#include "core/analysis/Networks.h"
#include "core/net/RangeSet.h"
#include "core/platforms/Cluster.h"

namespace cidrplan {

/// The existing networks as one cluster sees them: those of its domain, and those that its links bring within reach.
class Surroundings {
public:
    Surroundings(const Cluster &cluster, const NetworkIndex &index, const QList<Entry> &links);

    /// The ranges of that use which overlap `range`, except those held for this cluster.
    QList<NetworkRange> overlapping(const Range &range, NetworkUse use) const;
    bool reaches(const Network &network) const;
    /// Whether the cluster's nodes live in that network: it holds a whole node subnet.
    bool isHome(const Network &network) const { return m_homes.contains(&network); }
    /// Whether that network holds all of `range`.
    bool holds(const Network &network, const Range &range) const;

    /// The domain's pools, less those held for other clusters alone.
    const RangeSet &pools() const { return m_pools; }
    bool hasPools(Family family) const { return m_hasPools[family]; }
    bool isLinked() const { return m_linked; }
    bool isLinkedBySubmariner() const { return m_submariner; }

private:
    const NetworkIndex *m_index;
    QString m_name;
    QString m_domain;
    QList<const Network *> m_throughLinks;
    QSet<const Network *> m_homes;
    RangeSet m_pools;
    PerFamily<bool> m_hasPools;
    bool m_linked = false;
    bool m_submariner = false;
};

} // namespace cidrplan
