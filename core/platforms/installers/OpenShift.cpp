#include "core/platforms/Registry.h"

namespace cidrplan {
namespace {

bool togglesSecondFamily(const Alteration &change)
{
    if (change.kind != ChangeKind::Added && change.kind != ChangeKind::Removed)
        return false;
    const Family family = (change.after != nullptr ? change.after : change.before)->range.family();
    return change.was.primaryFamily() == change.now.primaryFamily() && family != change.was.primaryFamily() &&
           change.was.has(change.key, family) != change.now.has(change.key, family);
}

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

    std::optional<Grading> grade(const Alteration &change) const override
    {
        const bool isOvn = change.was.cni == &ovnCni() && change.now.cni == &ovnCni();
        if (isOvn && change.key == Key::Pods && change.kind == ChangeKind::Grown &&
            change.before->range.first == change.after->range.first)
            return Grading{Grade::InPlace,
                           u"The network operator lets a pod range grow from the same first address."_s};
        if (isOvn && change.renumbers() && togglesSecondFamily(change))
            return Grading{Grade::InPlace,
                           u"The network operator adds or removes the second family while the first stays."_s};
        return gradeIf(
            change.renumbers() || change.isOf({Key::Cni, Key::NodeMask, Key::CniMask}), Grade::Rebuild,
            u"OpenShift fixes the service ranges, hostPrefix and the CNI; a pod range can only grow from the same first address."_s);
    }
};

} // namespace

const Installer &openshiftInstaller()
{
    static const OpenShift installer;
    return installer;
}

} // namespace cidrplan
