#include "core/platforms/Registry.h"

namespace cidrplan {
namespace {

/// The `k8s` snap. The limits are read from canonical/k8sd, pkg/k8sd/types/cluster_config_validate.go.
class Canonical : public Installer {
public:
    Canonical() : Installer({.id = u"canonical"_s, .title = u"Canonical"_s}) {}

    QString defaultCni(const Cluster &) const override { return ciliumCni().facts.id; }

    void fillDefaults(Cluster &cluster) const override
    {
        const QString source = u"Canonical default"_s;
        cluster.fillIn(Key::Pods, knownRange("10.1.0.0/16"), Origin::Default, source);
        cluster.fillIn(Key::Services, knownRange("10.152.183.0/24"), Origin::Default, source);
        if (!usesBundledCilium(cluster))
            return;
        for (const Family family : bothFamilies) {
            cluster.nodeMask[family] = {ciliumCni().facts.blocks->stockLength[family], Key::Pods};
            if (cluster.cniMask)
                (*cluster.cniMask)[family] = cluster.nodeMask[family];
        }
    }

    /// CoreDNS takes whichever address it is given.
    std::optional<Address> dnsAddress(const Cluster &) const override { return std::nullopt; }

    InstallerLimits limits(const Cluster &) const override
    {
        return {.guards = {Guard::PodsInServices}, .serviceHostBits = {.v6 = {0, 20}}};
    }

    QList<Finding> objections(const Cluster &cluster) const override
    {
        QList<Finding> findings;
        if (!usesBundledCilium(cluster))
            return findings;
        for (const Key key :
             {Key::NodeMask, Key::NodeMask4, Key::NodeMask6, Key::CniMask, Key::CniMask4, Key::CniMask6}) {
            const std::optional<int> length = parseMaskLength(cluster.entry.text(key));
            if (length && length != cluster.nodeMask.v4.length && length != cluster.nodeMask.v6.length)
                findings.append(
                    ignoredValue(cluster, key, u"The bundled Cilium always gives a node a /24 and a /120."_s));
        }
        if (cluster.allocator != Allocator::Cni) {
            findings.append(
                {.rule = u"allocator-unsupported"_s,
                 .message =
                     compose(u"Canonical's bundled Cilium cannot use the %1 allocator", allocatorId(cluster.allocator)),
                 .consequence = u"It will number pods from its own pool regardless."_s,
                 .subjects = {{cluster.place(Key::Allocator)}},
                 .remedies = {settingFix(u"Use Cilium's allocator"_s, cluster.entry.id, Key::Allocator, {})}});
        }
        return findings;
    }

private:
    static bool usesBundledCilium(const Cluster &cluster) { return cluster.cni == &ciliumCni(); }
};

} // namespace

const Installer &canonicalInstaller()
{
    static const Canonical installer;
    return installer;
}

} // namespace cidrplan
