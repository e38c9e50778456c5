#include "core/platforms/Registry.h"

namespace cidrplan {
namespace {

/// Read from openshift/installer, pkg/types/validation/installconfig.go.
class OpenShift : public Installer {
public:
    OpenShift() : Installer({.id = u"openshift"_s, .title = u"OpenShift"_s}) {}

    QString defaultCni(const Cluster &) const override { return u"ovn-kubernetes"_s; }
    bool cutsNodeBlocks(const Cluster &) const override { return false; }
    QList<Finding> objections(const Cluster &cluster) const override { return noNodeBlocks(cluster); }

    std::optional<Allocator> defaultAllocator(const Cluster &cluster) const override
    {
        return cluster.cni->facts.allocators.contains(Allocator::Cni) ? std::optional(Allocator::Cni) : std::nullopt;
    }

    void fillDefaults(Cluster &cluster) const override
    {
        fillInRanges(cluster, "10.128.0.0/14", "172.30.0.0/16");
        cluster.fillIn(Key::Nodes, knownRange("10.0.0.0/16"), Origin::Default, u"OpenShift default"_s);
        cluster.setDefaultMaxPods(250);
        if (!cluster.nodeMask.v4.typed)
            cluster.nodeMask.v4.length = 23;
        if (cluster.cniMask && cluster.cniMask->v4.key == Key::NodeMask4)
            cluster.cniMask->v4 = cluster.nodeMask.v4;
    }

    InstallerLimits limits(const Cluster &cluster) const override
    {
        using enum Guard;
        InstallerLimits result{.guards = {PodsInServices, PodsInNodeSubnet, ServicesInNodeSubnet, SubnetOverlap,
                                          ReservedOverlap, BadSubnet, HostBits, TwoOfOneFamily, FamilyMismatch,
                                          NodeFamily},
                               .serviceHostBits = {{0, 20}, {0, 20}},
                               .severalPodRanges = true};
        if (cluster.cni == &ovnCni())
            result.guards.append(CniMask);
        return result;
    }
};

} // namespace

const Installer &openshiftInstaller()
{
    static const OpenShift installer;
    return installer;
}

} // namespace cidrplan
