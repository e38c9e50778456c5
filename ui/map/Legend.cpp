#include "ui/map/Legend.h"

#include <QPainter>

namespace cidrplan {

Legend::Legend()
{
    setAccessibleName(u"Legend"_s);
}

void Legend::setItems(const QList<LegendItem> &items)
{
    if (std::exchange(m_items, items) == items)
        return;
    resizeEvent(nullptr);
    update();
}

void Legend::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintLegend(&painter, m_items, Theme::current(), width());
}

void Legend::resizeEvent(QResizeEvent *)
{
    setFixedHeight(qRound(paintLegend(nullptr, m_items, Theme::current(), width())));
}

} // namespace cidrplan
