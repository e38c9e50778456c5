#include "ui/map/MapModel.h"

#include "core/analysis/Summaries.h"
#include "core/platforms/Cni.h"

#include <set>

namespace cidrplan {
namespace {

MapBar barOf(const EffectiveRange &range)
{
    return {.place = range.place,
            .range = range.range,
            .role = range.role,
            .name = oneLine(range.details.value(u"name"_s)),
            .note = range.source,
            .dashed = range.origin != Origin::Typed,
            .hollow = range.role == Role::PodParent};
}

/// Single addresses share one lane.
Role laneOf(Role role)
{
    return isRangeRole(role) ? role : Role::NodeAddress;
}

/// Keeps the lanes in the order of the roles.
void addBar(MapGroup &group, const MapBar &bar, const QString &cniTitle = u"CNI"_s)
{
    const Role role = laneOf(*bar.role);
    auto lane =
        std::ranges::find_if(group.lanes, [&](const MapLane &each) { return laneOf(*each.bars.first().role) >= role; });
    if (lane != group.lanes.end() && laneOf(*lane->bars.first().role) == role) {
        lane->bars.append(bar);
        return;
    }
    QString title = isRangeRole(role) ? capitalised(roleNoun(role)) : u"Addresses"_s;
    if (role == Role::CniPods)
        title = compose(u"%1 range", cniTitle);
    group.lanes.insert(lane, {title, {bar}});
}

bool isDrawn(const EffectiveRange &range)
{
    return isRangeRole(range.role) && (range.inUse || range.role != Role::PodParent);
}

MapGroup groupOf(const Cluster &cluster, const std::set<Place> &inConflict)
{
    MapGroup group{cluster.entry.id, oneLine(cluster.name()), platformSummary(cluster), {}};
    for (const EffectiveRange &range : cluster.ranges) {
        // A single address is drawn only where it is the fault.
        if (!isDrawn(range) && !inConflict.contains(range.place))
            continue;
        MapBar bar = barOf(range);
        if (!isRangeRole(range.role))
            bar.note = roleNoun(range.role);
        addBar(group, bar, cluster.cni->facts.modelled ? cluster.cni->facts.title : u"CNI"_s);
    }
    return group;
}

MapGroup groupOf(const NetworkIndex &index, const std::set<Place> &inConflict)
{
    std::vector<const NetworkRange *> drawn;
    for (const bool conflicting : {true, false}) {
        for (const NetworkRange &range : index.ranges()) {
            if (drawn.size() == MapModel::mostNetworkRanges || (conflicting && inConflict.empty()))
                break;
            if (inConflict.contains(range.place()) == conflicting)
                drawn.push_back(&range);
        }
    }
    std::ranges::sort(drawn);
    MapGroup group{EntryId::None,
                   u"Existing networks"_s,
                   {},
                   {{u"In use"_s, {}}, {u"On every node"_s, {}}, {u"Pools"_s, {}}, {u"Summary routes"_s, {}}}};
    if (drawn.size() < index.ranges().size())
        group.subtitle = compose(u"%1 of %2 ranges are drawn; all are checked", drawn.size(), index.ranges().size());
    for (const NetworkRange *range : drawn) {
        const Network &network = *range->network;
        group.lanes[static_cast<int>(network.use)].bars.append(
            {.place = range->place(),
             .range = range->range,
             .name = oneLine(network.entry.name()),
             .note = network.entry.has(Key::Domain) ? u"in "_s + oneLine(network.domain) : QString(),
             .hollow = !network.isOccupied()});
    }
    return group;
}

} // namespace

MapModel MapModel::of(const Analysis &analysis, EntryId onlyCluster)
{
    MapModel model;
    std::set<Place> inConflict;
    for (qsizetype index = 0; index < analysis.findings().size(); ++index) {
        const Finding &finding = analysis.findings()[index];
        const auto subject =
            std::ranges::find_if(finding.subjects, [](const Subject &each) { return each.range.has_value(); });
        const bool elsewhere = onlyCluster != EntryId::None && finding.entry() != onlyCluster &&
                               analysis.cluster(finding.entry()) != nullptr;
        if (subject == finding.subjects.end() || elsewhere)
            continue;
        const MapMark mark{static_cast<int>(index) + 1, finding.severity, subject->place};
        // A waived overlap is a legal one, and gets no band.
        const qsizetype bands = finding.isWaived() ? 0 : std::min<qsizetype>(finding.shared.size(), mostNetworkRanges);
        if (bands == 0)
            model.marks.append(mark);
        for (qsizetype band = 0; band < bands; ++band) {
            model.marks.append(
                {mark.number, mark.severity, mark.place, finding.shared[band], finding.subjects[band + 1].place});
            inConflict.insert({mark.place, model.marks.last().other});
        }
    }
    for (const auto &report : analysis.clusters()) {
        if (onlyCluster == EntryId::None || report->cluster.entry.id == onlyCluster)
            model.groups.append(groupOf(report->cluster, inConflict));
    }
    model.groups.append(groupOf(analysis.networks(), inConflict));
    return model;
}

void MapModel::hold(Place place, const QList<Subject> &ranges)
{
    const std::optional<Role> role = roleOf(place.key);
    if (role && !isRangeRole(*role))
        return;
    MapGroup &group = role ? *std::ranges::find(groups, place.entry, &MapGroup::entry) : groups.last();
    QList<Subject> missing = ranges;
    for (MapLane &lane : group.lanes) {
        lane.bars.removeIf([&](const MapBar &bar) {
            return bar.place.entry == place.entry && bar.place.key == place.key &&
                   std::ranges::find(ranges, std::optional(bar.range), &Subject::range) == ranges.end();
        });
        for (MapBar &bar : lane.bars) {
            if (bar.place.entry == place.entry && bar.place.key == place.key) {
                bar.dimmed = true;
                missing.removeIf([&](const Subject &subject) { return subject.range == bar.range; });
            }
        }
    }
    if (role)
        group.lanes.removeIf([](const MapLane &lane) { return lane.bars.isEmpty(); });
    for (const Subject &subject : std::as_const(missing)) {
        const MapBar bar{.place = subject.place, .range = *subject.range, .role = role, .dimmed = true};
        if (role)
            addBar(group, bar);
        else
            group.lanes.first().bars.append(bar);
    }
}

void MapModel::propose(const Cluster &now, const Cluster &after)
{
    const auto has = [](const Cluster &cluster, Role role, const Range &range) {
        return std::ranges::any_of(cluster.ranges,
                                   [&](const EffectiveRange &own) { return own.role == role && own.range == range; });
    };
    MapGroup &group = *std::ranges::find(groups, now.entry.id, &MapGroup::entry);
    for (MapLane &lane : group.lanes) {
        for (MapBar &bar : lane.bars)
            bar.dimmed = !has(after, *bar.role, bar.range);
    }
    for (const EffectiveRange &range : after.ranges) {
        if (isDrawn(range) && !has(now, range.role, range.range))
            addBar(group, {.place = range.place,
                           .range = range.range,
                           .role = range.role,
                           .note = u"after the fix"_s,
                           .proposed = true});
    }
}

std::vector<Range> MapModel::ranges(Family family) const
{
    std::vector<Range> result;
    for (const MapGroup &group : groups) {
        for (const MapLane &lane : group.lanes) {
            for (const MapBar &bar : lane.bars) {
                if (bar.range.family() == family)
                    result.push_back(bar.range);
            }
        }
    }
    return result;
}

} // namespace cidrplan
