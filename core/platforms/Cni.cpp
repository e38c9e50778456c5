#include "core/platforms/Cni.h"

namespace cidrplan {

Count Cni::podsPerNode(const Cluster &, Family family, int blockLength) const
{
    // host-local keeps the network address, the gateway and, in IPv4, the broadcast address.
    return difference(powerOfTwo(addressBits(family) - blockLength), family == Family::V4 ? 3 : 2);
}

std::optional<Count> Cni::nodesIn(const Cluster &cluster, const Range &range) const
{
    if (!cluster.cniMask)
        return std::nullopt;
    const Count blocks = powerOfTwo((*cluster.cniMask)[range.family()].length - range.length());
    return quotient(blocks, blocksPerNode(cluster, range.family()));
}

} // namespace cidrplan
