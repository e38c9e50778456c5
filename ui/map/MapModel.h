#pragma once

#include "core/analysis/Analysis.h"

namespace cidrplan {

struct MapBar {
    Place place;
    Range range;
    /// Nothing for an existing network.
    std::optional<Role> role = {};
    /// Before and after the range in its label: a network's name, or where a default comes from.
    QString name = {};
    QString note = {};
    /// Nobody typed it.
    bool dashed = false;
    /// A container that takes no addresses itself: a pool, a summary route, a pod parent.
    bool hollow = false;
    /// Half typed, or about to be moved by a fix.
    bool dimmed = false;
    /// Where a fix would put it.
    bool proposed = false;

    bool isMovable() const { return !proposed && !dimmed && (!role || (isRangeRole(*role) && roleOf(place.key))); }
};

struct MapLane {
    QString title;
    QList<MapBar> bars;
};

/// A cluster, or the existing networks.
struct MapGroup {
    EntryId entry;
    QString title;
    QString subtitle;
    QList<MapLane> lanes;
};

/// A finding as the map shows it: a number on a bar, and for a conflict a band from there to another bar.
struct MapMark {
    int number;
    Severity severity;
    Place place;
    std::optional<Range> shared = {};
    Place other = {};
};

/// What the map shows, with no geometry.
struct MapModel {
    QList<MapGroup> groups;
    QList<MapMark> marks;

    /// Of larger registers only this many ranges are drawn, those in findings first.
    static constexpr std::size_t mostNetworkRanges = 200;

    /// With a cluster given, the others are left out.
    static MapModel of(const Analysis &analysis, EntryId onlyCluster = EntryId::None);

    /// Shows these ranges, dimmed, in place of those of that key.
    void hold(Place place, const QList<Subject> &ranges);
    /// Adds the ranges that a cluster would have after a fix, and dims those that it would lose.
    void propose(const Cluster &now, const Cluster &after);
    std::vector<Range> ranges(Family family) const;
};

} // namespace cidrplan
