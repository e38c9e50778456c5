#pragma once

#include "core/plan/Edits.h"
#include "core/platforms/Cluster.h"

namespace cidrplan {

/// In the order in which they are sized: with pod subnets, a zone's nodes limit what its pods can use.
inline constexpr std::array allocatableKeys{Key::Nodes, Key::Pods, Key::Services};

bool isAuto(const Entry &entry, Key key);
/// Asks for the key's ranges to be chosen anew, in the families that the cluster has.
Edit autoEdit(const Cluster &cluster, Key key);
/// What to offer when a plan has no `auto`: the pods and services that were left to a default.
QList<Key> keysToAllocate(const Plan &plan, const Cluster &cluster);

} // namespace cidrplan
