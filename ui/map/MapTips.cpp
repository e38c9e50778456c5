#include "ui/map/MapTips.h"

namespace cidrplan {

QString describeBar(const Analysis &analysis, const MapBar &bar)
{
    const Entry *entry = analysis.plan().find(bar.place.entry);
    const QString owner = oneLine(entry != nullptr ? entry->name() : QString());
    return compose(u"%1 %2\n%3\n%4 · %5", bar.role ? owner + u": "_s + roleNoun(*bar.role) : owner,
                   rangeText(bar.range), boundsText(bar.range), sizeText(bar.range),
                   bar.dashed ? bar.note : u"typed"_s);
}

QString mapTipAt(const Analysis &analysis, const MapLayout &layout, QPointF point)
{
    for (const MapLayout::Badge &badge : layout.badges) {
        if (badge.box.contains(point))
            return analysis.findings()[badge.number - 1].headline();
    }
    if (const MapLayout::Bar *bar = layout.barAt(point))
        return describeBar(analysis, bar->source);
    for (const MapLayout::Band &band : layout.bands) {
        if (band.box.contains(point))
            return compose(u"%1\nShared: %2", analysis.findings()[band.mark.number - 1].headline(),
                           boundsText(*band.mark.shared));
    }
    const MapLayout::Section *section = layout.sectionAt(point.y());
    if (section == nullptr || point.x() < layout.plotLeft || point.x() > layout.plotRight)
        return {};
    const ElasticAxis::Segment &gap = section->axis.segmentAt(point.x());
    if (gap.covered)
        return {};
    // Not every network of a large register is drawn.
    std::vector<Range> undrawn;
    for (const NetworkRange &range : analysis.networks().ranges()) {
        if (range.network->isOccupied() && range.range.overlaps(gap.range))
            undrawn.push_back(range.range);
    }
    const std::optional<Range> largest = RangeSet(std::move(undrawn)).gapsIn(gap.range).largestPrefix();
    return largest ? compose(u"Gap: %1\nLargest free block: %2", boundsText(gap.range), *largest) : QString();
}

} // namespace cidrplan
