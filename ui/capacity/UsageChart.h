#pragma once

#include "core/analysis/Usage.h"
#include "ui/capacity/ShareChart.h"

namespace cidrplan {

/// What `kubectl` output shows to be in use, against what is available.
class UsageChart : public ShareChart {
public:
    UsageChart();
    void showUsage(const QList<Use> &usage);
};

} // namespace cidrplan
