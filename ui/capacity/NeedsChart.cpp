#include "ui/capacity/NeedsChart.h"

#include <QHorizontalStackedBarSeries>
#include <QValueAxis>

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

NeedsChart::NeedsChart()
    : ChartView(u"Needed against available"_s), m_needed(new QBarSet(u"Needed"_s)),
      m_growth(new QBarSet(u"In 3 years"_s)), m_free(new QBarSet(u"Free"_s)), m_short(new QBarSet(u"Short"_s)),
      m_names(new QBarCategoryAxis)
{
    setObjectName(u"needsChart"_s);
    auto *series = new QHorizontalStackedBarSeries;
    series->append({m_needed, m_growth, m_free, m_short});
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
}

void NeedsChart::resizeEvent(QResizeEvent *event)
{
    ChartView::resizeEvent(event);
    makeRoomForLabels();
}

/// Qt Charts gives an axis at most 40 % of the width, and cuts what is longer; a margin makes up the rest.
void NeedsChart::makeRoomForLabels()
{
    const QFontMetrics metrics(m_names->labelsFont());
    int widest = 0;
    for (const QString &label : m_names->categories())
        widest = std::max(widest, metrics.horizontalAdvance(label) + 10);
    const QMargins margins(std::max(0, qRound((widest - 0.4 * width()) / 0.6)), 0, 4, 0);
    if (margins != chart()->margins())
        chart()->setMargins(margins);
}

void NeedsChart::showCluster(const ClusterReport *report)
{
    if (followTheme()) {
        const Theme &theme = Theme::current();
        m_needed->setBrush(theme.pods);
        m_growth->setBrush(theme.tint(theme.pods, 0.45));
        m_free->setBrush(theme.line);
        m_short->setBrush(QBrush(theme.error, Qt::Dense3Pattern));
        for (QBarSet *set : {m_needed, m_growth, m_free, m_short})
            set->setPen(Qt::NoPen);
    }
    setNotice(report == nullptr ? u"There is no cluster yet."_s : QString());
    if (report == nullptr)
        return;
    QStringList labels;
    QList<double> needed, growth, free, missing;
    // A horizontal chart draws its first category at the bottom.
    for (const Headroom &room : headroomByResource(*report)) {
        const auto now = static_cast<double>(room.demand && room.available ? room.demand->now() : 0);
        const auto later =
            static_cast<double>(room.demand && room.available ? room.demand->after(growthHorizonMonths) : 0);
        const auto available = static_cast<double>(room.available.value_or(0));
        const double whole = std::max({available, now, 1.0});
        labels.prepend(labelOf(room));
        needed.prepend(std::min(now, available) / whole);
        growth.prepend((std::min(later, available) - std::min(now, available)) / whole);
        free.prepend(std::max(available - later, 0.0) / whole);
        missing.prepend(std::max(now - available, 0.0) / whole);
    }
    setCategories(*m_names, labels);
    makeRoomForLabels();
    setValues(*m_needed, needed);
    setValues(*m_growth, growth);
    setValues(*m_free, free);
    setValues(*m_short, missing);
    setAccessibleDescription(labels.join(u"; "));
}

} // namespace cidrplan
