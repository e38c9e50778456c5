#include "ui/map/MapPainter.h"

#include "ui/common/Widgets.h"
#include "ui/map/LaneLayout.h"

#include <QPainter>

namespace cidrplan {
namespace {

using TextStyle = MapLayout::TextStyle;

QPen dashedPen(const QColor &colour, double width = 1.2)
{
    QPen pen(colour, width);
    pen.setDashPattern({3, 2});
    return pen;
}

class MapPainter {
public:
    MapPainter(QPainter &painter, const MapLayout &layout, const Theme &theme, const QRectF &exposed,
               const MapEmphasis &emphasis)
        : m_painter(painter), m_layout(layout), m_theme(theme), m_exposed(exposed), m_emphasis(emphasis),
          m_plot(exposed &
                 QRectF(layout.plotLeft - 3, exposed.top(), layout.plotRight - layout.plotLeft + 6, exposed.height()))
    {
    }

    void paint()
    {
        m_painter.save();
        m_painter.setClipRect(m_plot, Qt::IntersectClip);
        for (const MapLayout::Section &section : m_layout.sections)
            paintAxis(section);
        m_painter.restore();
        for (const double y : m_layout.dividers)
            m_painter.fillRect(QRectF(0, y, m_layout.width, 1), m_theme.line);

        m_painter.save();
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.save();
        m_painter.setClipRect(m_plot, Qt::IntersectClip);
        // A band passes behind the bars that have no part in it.
        for (const MapLayout::Band &band : m_layout.bands)
            paintBandBody(band);
        for (const MapLayout::Bar &bar : m_layout.bars)
            paintBar(bar);
        for (const MapLayout::Band &band : m_layout.bands)
            paintBandEnds(band);
        m_painter.restore();
        paintTexts();
        for (const MapLayout::Badge &badge : m_layout.badges) {
            if (badge.box.intersects(m_exposed))
                paintBadge(m_painter, badge.box, badge.number, badge.severity, m_theme);
        }
        m_painter.restore();
    }

private:
    /// Far-off corners cost time, above all with dashes.
    QRectF inView(const QRectF &box) const { return box & m_plot.adjusted(-8, -8, 8, 8); }

    void paintAxis(const MapLayout::Section &section)
    {
        const double depth = section.bottom - section.axisY;
        if (section.bottom < m_exposed.top() || section.top > m_exposed.bottom())
            return;
        for (const ElasticAxis::Segment &segment : section.axis.segments()) {
            const QRectF column = inView({segment.left, section.axisY, segment.right - segment.left, depth});
            if (column.isEmpty())
                continue;
            if (segment.covered) {
                m_painter.fillRect(QRectF(column.left(), column.top(), 1, column.height()),
                                   m_theme.tint(m_theme.line, 0.7));
                m_painter.fillRect(QRectF(column.left(), section.axisY, column.width(), 1), m_theme.faint);
                continue;
            }
            m_painter.fillRect(column, m_theme.tint(m_theme.line, 0.4));
            for (int dot = 2; dot < column.width() - 1; dot += 4)
                m_painter.fillRect(QRectF(column.left() + dot, section.axisY, 1, 1), m_theme.muted);
        }
        if (m_emphasis.sought && m_emphasis.sought->family() == section.axis.family()) {
            const double left = section.axis.leftOf(m_emphasis.sought->first);
            const double width = std::max(section.axis.rightOf(m_emphasis.sought->last) - left, 2.0);
            m_painter.fillRect(inView({left, section.axisY - 3, width, depth + 3}),
                               width > 4 ? m_theme.tint(m_theme.accent, 0.25) : m_theme.accent);
        }
    }

    QColor fillOf(const MapBar &bar) const
    {
        const QColor colour = m_theme.ofRole(bar.role);
        if (bar.hollow)
            return m_theme.surface;
        if (bar.dashed || bar.proposed)
            return m_theme.tint(colour, bar.dimmed ? 0.07 : 0.18);
        return bar.dimmed ? m_theme.tint(colour, 0.3) : colour;
    }

    void paintBar(const MapLayout::Bar &bar)
    {
        const QRectF box = inView(bar.box).adjusted(0.5, 0.5, -0.5, -0.5);
        if (box.isEmpty())
            return;
        const MapBar &source = bar.source;
        const QColor colour = m_theme.tint(m_theme.ofRole(source.role), source.dimmed ? 0.4 : 1);
        if (source.proposed)
            m_painter.setPen(QPen(m_theme.accent, 2));
        else if (source.dashed || source.hollow)
            m_painter.setPen(source.dashed ? dashedPen(colour) : QPen(colour, 1.2));
        else
            m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(fillOf(source));
        m_painter.drawRoundedRect(box, 3, 3);
        if (m_emphasis.selected.contains(source.place) && !source.proposed) {
            m_painter.setPen(QPen(m_theme.text, 1.5));
            m_painter.setBrush(Qt::NoBrush);
            m_painter.drawRoundedRect(box.adjusted(-2, -2, 2, 2), 4, 4);
        }
    }

    void paintBandBody(const MapLayout::Band &band)
    {
        const QRectF box = inView(band.box);
        if (box.isEmpty())
            return;
        const QColor colour = m_theme.ofSeverity(band.mark.severity);
        m_painter.setRenderHint(QPainter::Antialiasing, false);
        m_painter.fillRect(box, m_theme.tint(colour, 0.07));
        paintHatching(m_painter, box, m_theme.tint(colour, 0.45));
        m_painter.setPen(QPen(colour, band.mark.number == m_emphasis.finding ? 2 : 1));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRect(box);
        m_painter.setRenderHint(QPainter::Antialiasing);
    }

    void paintBandEnds(const MapLayout::Band &band)
    {
        const QColor colour = m_theme.ofSeverity(band.mark.severity);
        QColor veil = m_theme.surface;
        veil.setAlpha(110);
        for (const QRectF &end : band.ends) {
            const QRectF box = inView(end);
            if (box.isEmpty())
                continue;
            m_painter.fillRect(box, veil);
            paintHatching(m_painter, box, colour);
            m_painter.drawLines({QLineF(box.topLeft(), box.bottomLeft()), QLineF(box.topRight(), box.bottomRight())});
        }
    }

    void paintTexts()
    {
        QHash<qsizetype, const MapLayout::Bar *> owners;
        for (const MapLayout::Bar &bar : m_layout.bars) {
            if (bar.textCount > 0 && bar.box.intersects(m_exposed))
                owners.insert(bar.firstText, &bar);
        }
        for (qsizetype index = 0; index < m_layout.texts.size(); ++index) {
            const MapLayout::Text &text = m_layout.texts[index];
            if (!text.box.intersects(m_exposed))
                continue;
            const MapLayout::Bar *owner = owners.value(index);
            QColor ink =
                text.style == TextStyle::Heading || text.style == TextStyle::Label ? m_theme.text : m_theme.muted;
            if (owner != nullptr && owner->labelInside)
                ink = Theme::inkOn(fillOf(owner->source));
            else if (std::ranges::any_of(m_layout.bands,
                                         [&](const MapLayout::Band &band) { return band.box.intersects(text.box); }))
                m_painter.fillRect(text.box.adjusted(-2, 0, 2, 0), m_theme.surface);
            if (owner != nullptr && owner->source.dimmed)
                ink = m_theme.muted;
            if (text.style == TextStyle::Tick)
                m_painter.fillRect(QRectF(std::floor(text.box.left()), text.box.bottom() - 2, 1, 5), m_theme.faint);
            m_painter.setFont(MapLayout::fontOf(text.style));
            m_painter.setPen(ink);
            m_painter.drawText(QPointF(text.box.left(), text.box.top() + 12), text.text);
        }
    }

    QPainter &m_painter;
    const MapLayout &m_layout;
    const Theme &m_theme;
    QRectF m_exposed;
    const MapEmphasis &m_emphasis;
    QRectF m_plot;
};

void paintSwatch(QPainter &painter, const QRectF &box, const LegendItem &item, const Theme &theme)
{
    painter.setPen(item.look == LegendItem::Dashed ? dashedPen(item.colour) : QPen(item.colour, 1));
    painter.setBrush(item.look == LegendItem::Solid
                         ? item.colour
                         : theme.tint(item.colour, item.look == LegendItem::Dashed ? 0.18 : 0));
    painter.drawRoundedRect(box, 2, 2);
    if (item.look == LegendItem::Hatched)
        paintHatching(painter, box, item.colour);
}

} // namespace

void paintMap(QPainter &painter, const MapLayout &layout, const Theme &theme, const QRectF &exposed,
              const MapEmphasis &emphasis)
{
    MapPainter(painter, layout, theme, exposed, emphasis).paint();
}

QList<LegendItem> legendOf(const MapModel &model, const Theme &theme)
{
    QList<LegendItem> items{{u"Nodes"_s, theme.nodes}, {u"Pods"_s, theme.pods}, {u"Services"_s, theme.services}};
    const auto addIfAny = [&](const LegendItem &item, const auto &matches) {
        const auto inLane = [&](const MapLane &lane) { return std::ranges::any_of(lane.bars, matches); };
        if (std::ranges::any_of(model.groups,
                                [&](const MapGroup &group) { return std::ranges::any_of(group.lanes, inLane); }))
            items.append(item);
    };
    addIfAny({u"Load balancers"_s, theme.loadBalancers},
             [](const MapBar &bar) { return bar.role == Role::LoadBalancers; });
    addIfAny({u"VPC"_s, theme.vpc}, [](const MapBar &bar) { return bar.role == Role::Vpc; });
    addIfAny({u"Existing"_s, theme.network}, [](const MapBar &bar) { return !bar.role && !bar.hollow; });
    addIfAny({u"Pool or summary"_s, theme.network, LegendItem::Hollow},
             [](const MapBar &bar) { return !bar.role && bar.hollow; });
    items.append({u"Not typed: a default applies"_s, theme.pods, LegendItem::Dashed});
    items.append({u"Conflict"_s, theme.error, LegendItem::Hatched});
    return items;
}

double paintLegend(QPainter *painter, const QList<LegendItem> &items, const Theme &theme, double width)
{
    constexpr double margin = 14;
    constexpr double lineHeight = 22;
    QPointF at(margin, 0);
    for (const LegendItem &item : items) {
        const double swatch = item.look == LegendItem::Solid ? 10 : 18;
        const double itemWidth = swatch + 6 + textWidth(item.text, TextStyle::Caption);
        if (at.x() > margin && at.x() + itemWidth > width - margin)
            at = {margin, at.y() + lineHeight};
        if (painter != nullptr) {
            painter->setRenderHint(QPainter::Antialiasing);
            paintSwatch(*painter, {at.x() + 0.5, at.y() + 5.5, swatch, 10}, item, theme);
            painter->setFont(MapLayout::fontOf(TextStyle::Caption));
            painter->setPen(theme.muted);
            painter->drawText(at + QPointF(swatch + 6, 15), item.text);
        }
        at.rx() += itemWidth + 16;
    }
    return at.y() + lineHeight;
}

} // namespace cidrplan
