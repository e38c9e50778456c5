#include "ui/capacity/ShareChart.h"

#include <QHorizontalStackedBarSeries>
#include <QLegendMarker>
#include <QValueAxis>

namespace cidrplan {

ShareChart::ShareChart(const QString &accessibleName, const QString &taken, const QString &growth)
    : ChartView(accessibleName), m_taken(new QBarSet(taken)), m_growth(new QBarSet(growth)),
      m_free(new QBarSet(u"Free"_s)), m_short(new QBarSet(u"Short"_s)), m_names(new QBarCategoryAxis)
{
    auto *series = new QHorizontalStackedBarSeries;
    series->append({m_taken, m_growth, m_free, m_short});
    series->setBarWidth(0.6);
    auto *share = new QValueAxis;
    chart()->addSeries(series);
    chart()->addAxis(m_names, Qt::AlignLeft);
    chart()->addAxis(share, Qt::AlignBottom);
    series->attachAxis(m_names);
    series->attachAxis(share);
    share->setRange(0, 1);
    share->hide();
    m_names->setGridLineVisible(false);
    for (QLegendMarker *marker : chart()->legend()->markers())
        marker->setVisible(!marker->label().isEmpty());
}

void ShareChart::resizeEvent(QResizeEvent *event)
{
    ChartView::resizeEvent(event);
    makeRoomForLabels();
}

/// Qt Charts gives an axis at most 40 % of the width, and cuts what is longer; a margin makes up the rest.
void ShareChart::makeRoomForLabels()
{
    const QFontMetrics metrics(m_names->labelsFont());
    int widest = 0;
    for (const QString &label : m_names->categories())
        widest = std::max(widest, metrics.horizontalAdvance(label) + 10);
    const QMargins margins(std::max(0, qRound((widest - 0.4 * width()) / 0.6)), 0, 4, 0);
    if (margins != chart()->margins())
        chart()->setMargins(margins);
}

void ShareChart::showShares(const QList<Share> &shares)
{
    if (followTheme()) {
        const Theme &theme = Theme::current();
        m_taken->setBrush(theme.pods);
        m_growth->setBrush(theme.tint(theme.pods, 0.45));
        m_free->setBrush(theme.line);
        m_short->setBrush(QBrush(theme.error, Qt::Dense3Pattern));
        for (QBarSet *set : {m_taken, m_growth, m_free, m_short})
            set->setPen(Qt::NoPen);
    }
    QStringList labels;
    QList<double> taken, growth, free, missing;
    // A horizontal chart draws its first category at the bottom.
    for (const Share &share : shares) {
        const auto now = static_cast<double>(share.now);
        const auto later = static_cast<double>(share.later);
        const auto available = static_cast<double>(share.available);
        const double whole = std::max({available, now, 1.0});
        labels.prepend(share.label);
        taken.prepend(std::min(now, available) / whole);
        growth.prepend((std::min(later, available) - std::min(now, available)) / whole);
        free.prepend(std::max(available - later, 0.0) / whole);
        missing.prepend(std::max(now - available, 0.0) / whole);
    }
    setCategories(*m_names, labels);
    makeRoomForLabels();
    setValues(*m_taken, taken);
    setValues(*m_growth, growth);
    setValues(*m_free, free);
    setValues(*m_short, missing);
    setAccessibleDescription(labels.join(u"; "));
}

} // namespace cidrplan
