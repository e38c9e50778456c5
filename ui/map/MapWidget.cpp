#include "ui/map/MapWidget.h"

#include "core/analysis/RangeEdits.h"
#include "ui/common/Widgets.h"
#include "ui/map/MapTips.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace cidrplan {
namespace {

constexpr double deepestZoom = 200;
constexpr double edgeWidth = 5;

} // namespace

MapWidget::MapWidget(Document &document) : m_document(document)
{
    setObjectName(u"map"_s);
    setAccessibleName(u"Address map"_s);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    // A scroll bar that came and went would change the width, and so the height, and so come and go again.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setSingleStep(24);
    horizontalScrollBar()->setSingleStep(40);
    viewport()->setMouseTracking(true);
    connect(&document, &Document::proposalChanged, this, &MapWidget::refresh);
}

void MapWidget::refresh()
{
    const Analysis &analysis = m_document.analysis();
    m_model = MapModel::of(analysis);
    if (const std::optional<HeldRanges> &held = m_document.heldRanges())
        m_model.hold(held->place, held->ranges);
    if (const std::optional<Analysis> &proposal = m_document.proposal()) {
        for (const auto &report : analysis.clusters()) {
            if (const ClusterReport *after = proposal->cluster(report->cluster.entry.id);
                after != nullptr && after != report.get())
                m_model.propose(report->cluster, after->cluster);
        }
    }
    // Under the pointer the axis holds still until the drop. With the keyboard there is nothing to aim, so it follows.
    if (!m_press || !m_press->moved || !m_press->drag)
        m_axes = axesFor(m_model, viewport()->width());
    layOutAgain();
    if (std::exchange(m_revealed, m_document.selection()) != m_revealed && !m_press)
        revealSelection();
    const MapLayout::Bar *selected = m_layout.barOf(m_document.selection());
    setAccessibleDescription(selected != nullptr ? describeBar(analysis, selected->source)
                                                 : u"Up and Down select a range"_s);
}

void MapWidget::layOutAgain()
{
    const int width = viewport()->width();
    double widest = 0;
    for (const ElasticAxis &axis : std::as_const(m_axes))
        widest = std::max(widest, axis.width());
    {
        const QSignalBlocker blocker(horizontalScrollBar());
        horizontalScrollBar()->setPageStep(width);
        horizontalScrollBar()->setRange(0, std::max(0, qRound(widthFor(m_axes) + widest * (m_zoom - 1)) - width));
    }
    setHorizontalScrollBarPolicy(horizontalScrollBar()->maximum() > 0 ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    QList<ElasticAxis> viewed;
    // Both families reach their right ends together, even if one needs more room than the other.
    for (const ElasticAxis &axis : std::as_const(m_axes))
        viewed.append(axis.viewed(m_zoom * widest / axis.width(), horizontalScrollBar()->value()));
    m_layout = layOut(m_model, viewed, width);
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setRange(0, std::max(0, qCeil(m_layout.height) - viewport()->height()));
    verticalScrollBar()->setEnabled(verticalScrollBar()->maximum() > 0);
    viewport()->update();
}

void MapWidget::revealSelection()
{
    const Place place = m_document.selection();
    const MapLayout::Bar *bar = m_layout.barOf(place);
    if (bar == nullptr) {
        const auto own = std::ranges::find(m_layout.bars, place.entry,
                                           [](const MapLayout::Bar &each) { return each.source.place.entry; });
        if (own == m_layout.bars.end())
            return;
        bar = &*own;
    }
    const QRectF box = bar->box;
    QScrollBar &vertical = *verticalScrollBar();
    if (box.top() < vertical.value() || box.bottom() > vertical.value() + viewport()->height()) {
        const double groupTop = m_layout.groupTops.value(place.entry, box.top() - viewport()->height() / 2.0);
        vertical.setValue(qRound(std::max(groupTop, box.bottom() + 8 - viewport()->height())));
    }
    if (box.right() < m_layout.plotLeft || box.left() > m_layout.plotRight)
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() + qRound(box.left() - m_layout.plotLeft) - 40);
}

void MapWidget::zoomBy(double factor)
{
    const MapLayout::Bar *bar = m_layout.barOf(m_document.selection());
    const double middle = (m_layout.plotLeft + m_layout.plotRight) / 2;
    zoomAround(factor,
               bar != nullptr ? std::clamp(bar->box.center().x(), m_layout.plotLeft, m_layout.plotRight) : middle);
}

void MapWidget::zoomAround(double factor, double x)
{
    const double zoom = std::clamp(m_zoom * factor, 1.0, deepestZoom);
    const double offset = std::max(x - m_layout.plotLeft, 0.0);
    const int pan = qRound((horizontalScrollBar()->value() + offset) * zoom / m_zoom - offset);
    m_zoom = zoom;
    layOutAgain();
    horizontalScrollBar()->setValue(pan);
}

void MapWidget::fit()
{
    zoomAround(0, 0);
    verticalScrollBar()->setValue(0);
}

void MapWidget::setSought(const std::optional<Range> &range)
{
    m_sought = range;
    viewport()->update();
}

bool MapWidget::viewportEvent(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const QString tip = mapTipAt(m_document.analysis(), m_layout, inMap(help->pos()));
    QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plainTip(tip), viewport(),
                       QRect(help->pos(), QSize(1, 1)).adjusted(-3, -3, 3, 3));
    return true;
}

void MapWidget::paintEvent(QPaintEvent *event)
{
    const Theme &theme = Theme::current();
    QPainter painter(viewport());
    painter.fillRect(event->rect(), theme.surface);
    if (m_layout.sections.isEmpty()) {
        painter.setPen(theme.muted);
        painter.drawText(viewport()->rect(), Qt::AlignCenter,
                         u"Add a cluster or a network, and its ranges appear here."_s);
    }
    MapEmphasis emphasis{{m_document.selection()}, static_cast<int>(m_document.selectedFinding()) + 1, m_sought};
    if (const Entry *entry = m_document.selectedEntry();
        entry != nullptr && entry->kind == EntryKind::Network && m_document.selection().key != Key::Ranges)
        emphasis.selected.append({entry->id, Key::Ranges});
    painter.translate(0, -verticalScrollBar()->value());
    paintMap(painter, m_layout, theme, event->rect().translated(0, verticalScrollBar()->value()), emphasis);
}

void MapWidget::resizeEvent(QResizeEvent *event)
{
    if (event->size().width() != event->oldSize().width())
        m_axes = axesFor(m_model, viewport()->width());
    layOutAgain();
}

void MapWidget::scrollContentsBy(int dx, int)
{
    if (dx != 0)
        layOutAgain();
    viewport()->update();
}

void MapWidget::wheelEvent(QWheelEvent *event)
{
    const QPoint turn = event->angleDelta();
    if (m_press)
        return;
    // Over the names, or with Shift, the wheel goes up and down a tall plan.
    if (event->position().x() < m_layout.plotLeft || event->modifiers().testFlag(Qt::ShiftModifier))
        verticalScrollBar()->setValue(verticalScrollBar()->value() - (turn.x() + turn.y()) / 2);
    else if (std::abs(turn.x()) > std::abs(turn.y()))
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() - turn.x());
    else
        zoomAround(std::pow(1.25, turn.y() / 120.0), event->position().x());
}

QPointF MapWidget::inMap(QPointF point) const
{
    return point + QPointF(0, verticalScrollBar()->value());
}

RangeDrag::Grip MapWidget::gripAt(const MapLayout::Bar &bar, QPointF point) const
{
    // A thin bar keeps its middle for moving.
    const double edge = std::min(edgeWidth, bar.box.width() / 4);
    if (point.x() > bar.box.right() - edge)
        return RangeDrag::Grip::RightEdge;
    return point.x() < bar.box.left() + edge ? RangeDrag::Grip::LeftEdge : RangeDrag::Grip::Body;
}

void MapWidget::mousePressEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton)
        return;
    m_document.settle();
    const QPointF point = inMap(event->position());
    m_press = Press{event->position(), {horizontalScrollBar()->value(), verticalScrollBar()->value()}};
    const auto badge =
        std::ranges::find_if(m_layout.badges, [&](const MapLayout::Badge &each) { return each.box.contains(point); });
    const auto band =
        std::ranges::find_if(m_layout.bands, [&](const MapLayout::Band &each) { return each.box.contains(point); });
    const MapLayout::Bar *bar = m_layout.barAt(point);
    if (bar != nullptr && bar->source.isMovable() && bar->box.adjusted(-2, -2, 2, 2).contains(point))
        m_press->drag =
            RangeDrag(m_layout.sectionAt(point.y())->axis, bar->source.range, gripAt(*bar, point), point.x());
    if (badge != m_layout.badges.end())
        m_document.selectFinding(badge->number - 1);
    else if (bar != nullptr)
        m_document.select(bar->source.place);
    else if (band != m_layout.bands.end())
        m_document.selectFinding(band->mark.number - 1);
}

void MapWidget::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_press) {
        hover(inMap(event->position()));
        return;
    }
    const QPoint travel = (event->position() - m_press->start).toPoint();
    m_press->moved = m_press->moved || travel.manhattanLength() >= 4;
    if (!m_press->moved)
        return;
    if (m_press->drag) {
        previewRange(m_press->drag->rangeAt(event->position().x()));
        return;
    }
    viewport()->setCursor(Qt::ClosedHandCursor);
    horizontalScrollBar()->setValue(m_press->scroll.x() - travel.x());
    verticalScrollBar()->setValue(m_press->scroll.y() - travel.y());
}

void MapWidget::mouseReleaseEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton)
        return;
    m_press.reset();
    m_document.settle();
    refresh();
    hover(inMap(event->position()));
}

void MapWidget::hover(QPointF point)
{
    const MapLayout::Bar *bar = m_layout.barAt(point);
    if (bar == nullptr || !bar->source.isMovable() || !bar->box.adjusted(-2, -2, 2, 2).contains(point))
        viewport()->unsetCursor();
    else
        viewport()->setCursor(gripAt(*bar, point) == RangeDrag::Grip::Body ? Qt::OpenHandCursor : Qt::SizeHorCursor);
}

void MapWidget::previewRange(const Range &range)
{
    const Place place = m_document.selection();
    const Analysis &before = m_document.exactAnalysis();
    const ClusterReport *report = before.cluster(place.entry);
    const EffectiveRange *original = report != nullptr ? report->cluster.at(place) : nullptr;
    if (report != nullptr && original == nullptr)
        return;
    // A default that is put back where it was stays a default.
    if (original != nullptr
            ? original->range == range
            : rangeIn(before.plan().find(place.entry)->items(place.key).value(place.item).text) == range)
        m_document.cancelPreview();
    else if (!m_document.isPreviewing() || m_previewed != range)
        m_document.preview(u"Move Range"_s, withRangeAt(before, place, range));
    m_previewed = range;
}

void MapWidget::nudge(int steps, bool resize)
{
    const MapLayout::Bar *bar = m_layout.barOf(m_document.selection());
    if (!m_document.isPreviewing() && (bar == nullptr || !bar->source.isMovable()))
        return;
    const Range from = m_document.isPreviewing() ? m_previewed : bar->source.range;
    if (const std::optional<Range> range = resize ? resized(from, steps) : shifted(from, steps))
        previewRange(*range);
}

void MapWidget::selectNeighbour(int step)
{
    m_document.settle();
    if (m_layout.bars.isEmpty())
        return;
    const MapLayout::Bar *bar = m_layout.barOf(m_document.selection());
    const qsizetype next = bar != nullptr ? bar - m_layout.bars.constData() + step : 0;
    m_document.select(m_layout.bars[std::clamp<qsizetype>(next, 0, m_layout.bars.size() - 1)].source.place);
}

void MapWidget::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    if (key == Qt::Key_Escape) {
        m_press.reset();
        m_document.cancelPreview();
    } else if (m_press) {
        return;
    } else if (key == Qt::Key_Left || key == Qt::Key_Right) {
        nudge(key == Qt::Key_Right ? 1 : -1, event->modifiers().testFlag(Qt::ShiftModifier));
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        selectNeighbour(key == Qt::Key_Down ? 1 : -1);
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        m_document.settle();
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoomBy(key == Qt::Key_Minus ? 1 / 1.5 : 1.5);
    } else if (key == Qt::Key_0 || key == Qt::Key_F) {
        fit();
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void MapWidget::focusInEvent(QFocusEvent *event)
{
    // Coming by keyboard, there must be a bar to show where the focus is.
    if (event->reason() == Qt::TabFocusReason && m_layout.barOf(m_document.selection()) == nullptr)
        selectNeighbour(0);
}

void MapWidget::focusOutEvent(QFocusEvent *)
{
    m_press.reset();
    m_document.settle();
}

} // namespace cidrplan
