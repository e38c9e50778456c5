#pragma once

#include "core/formats/Bundle.h"
#include "core/platforms/Cluster.h"

namespace cidrplan {

/// Adds the settings that tell the CNI the plan's ranges, and the steps that install it.
void addCniFiles(const Cluster &cluster, Bundle &bundle);

} // namespace cidrplan
