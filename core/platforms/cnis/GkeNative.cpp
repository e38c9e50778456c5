#include "core/platforms/Registry.h"

namespace cidrplan {
namespace {

/// Each node gets the smallest alias range that has twice as many addresses as its pod limit.
class GkeNative : public Cni {
public:
    GkeNative()
        : Cni({.id = u"gke-native"_s,
               .title = u"GKE native"_s,
               .allocators = {Allocator::Cloud},
               .takesRange = false,
               .onlyOn = {u"gke"_s, u"kops"_s}})
    {
    }

    void fillDefaults(Cluster &cluster) const override
    {
        const auto hostBitsFor = [](Count pods) { return std::min(bitWidth(static_cast<Uint128>(pods - 1)) + 1, 32); };
        for (NodeGroup &group : cluster.nodeGroups)
            group.podAddresses = powerOfTwo(hostBitsFor(group.pods));
        cluster.fixMask(Family::V4, 32 - hostBitsFor(cluster.mostPodsPerNode()));
    }
};

} // namespace

const Cni &gkeNativeCni()
{
    static const GkeNative cni;
    return cni;
}

} // namespace cidrplan
