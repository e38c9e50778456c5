#pragma once

#include "core/platforms/Cluster.h"

namespace cidrplan {

/// The limits of a common EC2 instance type; nothing for any other.
std::optional<InstanceLimits> ec2Limits(const QString &instanceType);

} // namespace cidrplan
