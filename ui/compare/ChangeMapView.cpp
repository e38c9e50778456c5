#include "ui/compare/ChangeMapView.h"

#include <QEvent>
#include <QPainter>
#include <QtMath>

namespace cidrplan {

ChangeMapView::ChangeMapView()
{
    setObjectName(u"changeMap"_s);
    setAccessibleName(u"Before and after"_s);
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setWidget(new QWidget);
}

void ChangeMapView::setMap(ChangeMap map)
{
    m_map = std::move(map);
    layOutMap();
}

void ChangeMapView::resizeEvent(QResizeEvent *event)
{
    QScrollArea::resizeEvent(event);
    layOutMap();
}

void ChangeMapView::layOutMap()
{
    if (!m_map)
        return;
    const double room = std::max(viewport()->width(), 480);
    const double width = std::max(room, std::round(widthFor(axesFor(m_map->model, room))));
    m_layout = layOut(m_map->model, axesFor(m_map->model, width), width);
    widget()->setMinimumSize(width > viewport()->width() ? qCeil(width) : 0,
                             qCeil(paintChangeMap(nullptr, *m_map, m_layout, Theme::current())));
    widget()->update();
}

bool ChangeMapView::eventFilter(QObject *watched, QEvent *event)
{
    if (watched != widget() || event->type() != QEvent::Paint || !m_map)
        return QScrollArea::eventFilter(watched, event);
    QPainter painter(widget());
    painter.fillRect(widget()->rect(), Theme::current().surface);
    paintChangeMap(&painter, *m_map, m_layout, Theme::current());
    return true;
}

} // namespace cidrplan
