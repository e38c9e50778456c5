#include "ui/map/MapLayout.h"

#include "ui/common/Theme.h"
#include "ui/map/LaneLayout.h"

#include <QFontMetricsF>

#include <map>

namespace cidrplan {
namespace {

using TextStyle = MapLayout::TextStyle;

constexpr double margin = 14;
constexpr double plotStart = 132;
constexpr double textHeight = 16;
constexpr double headingHeight = 23;

class Layouter {
public:
    Layouter(const MapModel &model, double width) : m_model(model)
    {
        m_layout.width = width;
        m_layout.plotLeft = plotStart;
        m_layout.plotRight = width - margin;
        for (const MapMark &mark : model.marks) {
            m_marks[mark.place].append(&mark);
            if (mark.shared)
                m_marks[mark.other].append(&mark);
        }
    }

    MapLayout finish()
    {
        addBands();
        m_layout.height = m_y + 4;
        return std::move(m_layout);
    }

    void addSection(const ElasticAxis &axis)
    {
        const double top = m_y;
        m_y += m_layout.sections.isEmpty() ? 4 : 14;
        addText(toText(axis.family()), TextStyle::Caption, margin, m_y, plotStart);
        addTicks(axis);
        const double axisY = m_y + textHeight + 3;
        m_y = axisY + 4;
        bool first = true;
        for (const MapGroup &group : m_model.groups) {
            const auto hasFamily = [&](const MapLane &lane) { return !barsOf(lane, axis.family()).isEmpty(); };
            if (std::ranges::none_of(group.lanes, hasFamily))
                continue;
            if (!std::exchange(first, false))
                m_layout.dividers.append(m_y);
            addGroup(group, axis);
        }
        m_layout.sections.append({axis, top, axisY, m_y});
    }

private:
    static QList<const MapBar *> barsOf(const MapLane &lane, Family family)
    {
        QList<const MapBar *> bars;
        for (const MapBar &bar : lane.bars) {
            if (bar.range.family() == family)
                bars.append(&bar);
        }
        return bars;
    }

    /// Gives the x at which the text ends.
    double addText(const QString &text, TextStyle style, double x, double y, double right)
    {
        const QFontMetricsF metrics(MapLayout::fontOf(style));
        const double whole = textWidth(text, style);
        const QString shown = x + whole <= right ? text : metrics.elidedText(text, Qt::ElideMiddle, right - x - 1);
        m_layout.texts.append({{x, y, shown == text ? whole : textWidth(shown, style), textHeight}, shown, style});
        return m_layout.texts.last().box.right();
    }

    void addTicks(const ElasticAxis &axis)
    {
        double free = m_layout.plotLeft;
        for (const ElasticAxis::Segment &segment : axis.segments()) {
            if (!segment.covered || segment.left < free)
                continue;
            const QString text = toText(segment.range.first);
            if (segment.left + textWidth(text, TextStyle::Tick) <= m_layout.width - 2)
                free = addText(text, TextStyle::Tick, segment.left, m_y, m_layout.width) + 10;
        }
    }

    void addGroup(const MapGroup &group, const ElasticAxis &axis)
    {
        if (!m_layout.groupTops.contains(group.entry))
            m_layout.groupTops.insert(group.entry, m_y);
        const double subtitleWidth = std::min(textWidth(group.subtitle, TextStyle::Caption) + 12, m_layout.width / 2);
        const double end =
            addText(group.title, TextStyle::Heading, margin, m_y + 5, m_layout.plotRight - subtitleWidth);
        if (!group.subtitle.isEmpty())
            addText(group.subtitle, TextStyle::Caption, end + 10, m_y + 5, m_layout.plotRight);
        m_y += headingHeight;
        for (const MapLane &lane : group.lanes) {
            LaneLayout rows(m_layout, axis);
            const QList<const MapBar *> bars = barsOf(lane, axis.family());
            if (bars.isEmpty())
                continue;
            addText(lane.title, TextStyle::Caption, margin + 10, m_y + (LaneLayout::rowHeight - textHeight) / 2,
                    plotStart - 2);
            for (const MapBar *bar : bars) {
                const auto marks = m_marks.find(bar->place);
                rows.add(*bar, marks != m_marks.end() && !bar->proposed ? marks->second : QList<const MapMark *>());
            }
            m_y = rows.placeAt(m_y);
        }
        m_y += 4;
    }

    void addBands()
    {
        std::map<Place, const MapLayout::Bar *> bars;
        for (const MapLayout::Bar &bar : std::as_const(m_layout.bars)) {
            if (!bar.source.proposed && m_marks.contains(bar.source.place))
                bars.emplace(bar.source.place, &bar);
        }
        for (const MapMark &mark : m_model.marks) {
            if (!mark.shared || !bars.contains(mark.place) || !bars.contains(mark.other))
                continue;
            const auto section = std::ranges::find(m_layout.sections, mark.shared->family(),
                                                   [](const MapLayout::Section &each) { return each.axis.family(); });
            const double left = section->axis.leftOf(mark.shared->first);
            const double right = std::max(section->axis.rightOf(mark.shared->last), left + ElasticAxis::narrowest);
            const auto on = [&](Place place) {
                return QRectF(QPointF(left, bars[place]->box.top() - 2), QPointF(right, bars[place]->box.bottom() + 2));
            };
            m_layout.bands.append({mark, on(mark.place) | on(mark.other), {on(mark.place), on(mark.other)}});
        }
    }

    const MapModel &m_model;
    MapLayout m_layout;
    std::map<Place, QList<const MapMark *>> m_marks;
    double m_y = 0;
};

} // namespace

QFont MapLayout::fontOf(TextStyle style)
{
    static const std::array fonts{textFont(13, true), textFont(12), addressFont(11), addressFont(12)};
    return fonts.at(static_cast<std::size_t>(style));
}

const MapLayout::Bar *MapLayout::barAt(QPointF point) const
{
    for (const Bar &bar : bars) {
        if (bar.box.adjusted(-2, -2, 2, 2).contains(point) && point.x() >= plotLeft && !bar.source.proposed)
            return &bar;
    }
    const auto labelled = std::ranges::find_if(
        bars, [&](const Bar &bar) { return bar.textCount > 0 && texts[bar.firstText].box.contains(point); });
    return labelled != bars.end() ? &*labelled : nullptr;
}

const MapLayout::Bar *MapLayout::barOf(Place place) const
{
    const auto found =
        std::ranges::find_if(bars, [&](const Bar &bar) { return bar.source.place == place && !bar.source.proposed; });
    return found != bars.end() ? &*found : nullptr;
}

const MapLayout::Section *MapLayout::sectionAt(double y) const
{
    const auto found =
        std::ranges::find_if(sections, [y](const Section &section) { return section.top <= y && y < section.bottom; });
    return found != sections.end() ? &*found : nullptr;
}

QList<ElasticAxis> axesFor(const MapModel &model, double width)
{
    QList<ElasticAxis> axes;
    for (const Family family : bothFamilies) {
        if (const std::vector<Range> ranges = model.ranges(family); !ranges.empty())
            axes.append(ElasticAxis(ranges, plotStart, width - plotStart - margin));
    }
    return axes;
}

double widthFor(const QList<ElasticAxis> &axes)
{
    double widest = 0;
    for (const ElasticAxis &axis : axes)
        widest = std::max(widest, axis.width());
    return plotStart + widest + margin;
}

MapLayout layOut(const MapModel &model, const QList<ElasticAxis> &axes, double width)
{
    Layouter layouter(model, width);
    for (const ElasticAxis &axis : axes)
        layouter.addSection(axis);
    return layouter.finish();
}

} // namespace cidrplan
