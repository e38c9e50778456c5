#pragma once

#include "core/analysis/allocation/Areas.h"

namespace cidrplan {

/// One `auto` item that is to get a range.
struct Request {
    const ClusterReport *report;
    Size size;
    int item;
    QList<Area> areas;
    /// The length that is being tried, and the range that it got.
    int length = 0;
    std::optional<Range> range = {};

    Place place() const { return report->cluster.place(size.key, item); }
    bool isSubnet() const
    {
        return size.key == Key::Nodes || (size.key == Key::Pods && report->cluster.allocator == Allocator::Subnet);
    }
    bool isSubnetOfVpc() const { return isSubnet() && report->cluster.has(Key::Vpc, size.family); }
};

} // namespace cidrplan
