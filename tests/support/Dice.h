#pragma once

#include "core/net/Range.h"
#include "core/plan/Plan.h"

#include <random>

namespace cidrplan {

/// Random values that are the same for a seed on every platform.
class Dice {
public:
    explicit Dice(unsigned seed) : m_engine(seed) {}

    /// Both ends included.
    int between(int least, int most)
    {
        return least + static_cast<int>(m_engine() % static_cast<unsigned>(most - least + 1));
    }
    bool oneIn(int chances) { return between(1, chances) == 1; }
    template <typename T>
    T pick(const QList<T> &choices)
    {
        return choices[between(0, static_cast<int>(choices.size()) - 1)];
    }
    QString word(const QString &spaced) { return pick(spaced.split(' ')); }

    Address addressIn(const Range &range);
    Range prefixIn(const Range &range, int shortest, int longest);
    /// Clusters and networks in a space small enough that they often clash.
    Plan crowdedPlan(int mostClusters);
    /// The same, with many small networks, and a link between some of the clusters.
    Plan crowdedFleet(int mostClusters, int mostNetworks);
    /// One change of any kind that the window can make, often to text that is no value.
    void edit(Plan &plan);

private:
    Entry cluster(int number);
    Items itemsFor(Key key);

    std::mt19937_64 m_engine;
};

} // namespace cidrplan
