#pragma once

#include "core/platforms/Cluster.h"

namespace cidrplan {

/// Live addresses of one role that lie together: from the lowest to the highest of them.
struct ObservedSpan {
    Role role = Role::Pods;
    Range range;
    Count addresses = 0;
    /// They lie outside the cluster's effective ranges of that role.
    bool isOutside = false;
};

/// A handful for each role, however many addresses were seen. Cheap enough to call for each repaint.
QList<ObservedSpan> observedSpans(const Cluster &cluster);

} // namespace cidrplan
