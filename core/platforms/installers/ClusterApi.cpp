#include "core/platforms/Registry.h"

namespace cidrplan {
namespace {

/// With the kubeadm provider. Cluster API's own webhook checks only that each range parses.
class ClusterApi : public Installer {
public:
    ClusterApi()
        : Installer({.id = u"cluster-api"_s, .title = u"Cluster API"_s, .publishesPodRange = true, .runsKubeadm = true})
    {
    }

    void fillDefaults(Cluster &cluster) const override { kubeadmInstaller().fillDefaults(cluster); }
    bool cutsNodeBlocks(const Cluster &cluster) const override { return cutsBlocksUnlessOff(cluster); }
    InstallerLimits limits(const Cluster &) const override { return {.mostRanges = maxRanges}; }
};

} // namespace

const Installer &clusterApiInstaller()
{
    static const ClusterApi installer;
    return installer;
}

} // namespace cidrplan
