#pragma once

#include "core/platforms/Cluster.h"

namespace cidrplan {

struct Bounds {
    int least = 0;
    int most = 128;

    bool contains(int value) const { return least <= value && value <= most; }
};

/// Faults that some installers catch and others let through.
enum class Guard : std::uint8_t {
    PodsInServices,
    PodsInNodeSubnet,
    ServicesInNodeSubnet,
    PodParentInVpc,
    OutsideParent,
    HostBits,
    DnsOutside,
    TwoOfOneFamily,
};

/// What an installer itself checks before it starts anything.
struct InstallerLimits {
    QList<Guard> guards = {};
    /// How many pod ranges, and how many service ranges, it takes.
    int mostRanges = 2;
    PerFamily<Bounds> serviceHostBits = {};
    int fewestPodHostBits = 0;
    /// Set if it compares the node mask with the pod range: the most bits by which they may differ.
    std::optional<int> widestMaskGap = {};
    bool servicesInsidePodParent = false;
};

/// The defaults and limits of one installer. Each question gets a cluster that is filled in as far as it needs.
class Installer {
public:
    struct Facts {
        QString id;
        QString title;
        /// The keys that only some installers act on, and this one does.
        QList<Key> ownKeys = {};
        QString defaultCloud = {};
        /// Whether a CNI can read the pod range from the `kubeadm-config` ConfigMap.
        bool publishesPodRange = false;
        /// False if ranges go to the components unread.
        bool checksRanges = true;
        /// False where only the name is known, so that no default or limit applies.
        bool modelled = true;
    };

    explicit Installer(Facts installerFacts) : facts(std::move(installerFacts)) {}
    virtual ~Installer() = default;

    virtual QString defaultCni(const Cluster &) const { return u"other"_s; }
    /// Only where the installer overrides the CNI's habit.
    virtual std::optional<Allocator> defaultAllocator(const Cluster &) const { return std::nullopt; }
    /// Adds default and derived ranges, and overrides the masks that it fixes.
    virtual void fillDefaults(Cluster &) const {}
    virtual bool cutsNodeBlocks(const Cluster &cluster) const;
    virtual std::optional<Address> dnsAddress(const Cluster &cluster) const;
    virtual InstallerLimits limits(const Cluster &) const { return {}; }
    /// Findings that are peculiar to this installer.
    virtual QList<Finding> objections(const Cluster &) const { return {}; }

    /// The installer's id if it catches that fault, for a finding's `refusedBy`.
    QStringList refusal(const Cluster &cluster, Guard guard) const;

    const Facts facts;
};

/// A note that a typed key has no effect.
Finding ignoredValue(const Cluster &cluster, Key key, const QString &reason);

} // namespace cidrplan
