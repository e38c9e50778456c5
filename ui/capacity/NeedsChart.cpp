#include "ui/capacity/NeedsChart.h"

namespace cidrplan {
namespace {

QString labelOf(const Headroom &room)
{
    const QString available = room.available ? briefCount(*room.available) : u"?"_s;
    if (!room.demand)
        return compose(room.available ? u"%1: %2 fit" : u"%1: %2", room.title,
                       room.available ? available : u"not known"_s);
    return compose(u"%1: %2 of %3", room.title, briefCount(room.demand->now()), available);
}

} // namespace

NeedsChart::NeedsChart() : ShareChart(u"Needed against available"_s, u"Needed"_s, u"In 3 years"_s)
{
    setObjectName(u"needsChart"_s);
}

void NeedsChart::showCluster(const ClusterReport *report)
{
    setNotice(report == nullptr ? u"There is no cluster yet."_s : QString());
    if (report == nullptr)
        return;
    QList<Share> shares;
    for (const Headroom &room : headroomByResource(*report)) {
        const bool isKnown = room.demand && room.available;
        shares.append({labelOf(room), isKnown ? room.demand->now() : 0,
                       isKnown ? room.demand->after(growthHorizonMonths) : 0, room.available.value_or(0)});
    }
    showShares(shares);
}

} // namespace cidrplan
