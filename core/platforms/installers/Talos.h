#pragma once

#include "core/plan/Values.h"

namespace cidrplan {

/// From here on the ranges stand in a KubeNetworkConfig document, which Talos checks, and not in `cluster.network`.
inline constexpr Version talosNetworkDocument{1, 14};

} // namespace cidrplan
