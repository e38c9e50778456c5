#pragma once

#include "ui/capacity/ChartView.h"

namespace cidrplan {

/// What is taken against what is available. Each bar is its own 100 %, so no count flattens another.
class ShareChart : public ChartView {
protected:
    struct Share {
        QString label;
        Count now = 0;
        Count later = 0;
        Count available = 0;
    };

    /// `taken` and `growth` are the legend's words. Without the second, the legend has no such entry.
    ShareChart(const QString &accessibleName, const QString &taken, const QString &growth = {});

    /// From top to bottom.
    void showShares(const QList<Share> &shares);
    void resizeEvent(QResizeEvent *event) override;

private:
    void makeRoomForLabels();

    QBarSet *m_taken;
    QBarSet *m_growth;
    QBarSet *m_free;
    QBarSet *m_short;
    QBarCategoryAxis *m_names;
};

} // namespace cidrplan
