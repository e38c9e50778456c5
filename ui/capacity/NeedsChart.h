#pragma once

#include "core/analysis/Headroom.h"
#include "ui/capacity/ChartView.h"

namespace cidrplan {

/// Needed against available for nodes, pods and Services. Each bar is its own 100 %, so no count flattens another.
class NeedsChart : public ChartView {
public:
    NeedsChart();
    void showCluster(const ClusterReport *report);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void makeRoomForLabels();

    QBarSet *m_needed;
    QBarSet *m_growth;
    QBarSet *m_free;
    QBarSet *m_short;
    QBarCategoryAxis *m_names;
};

} // namespace cidrplan
