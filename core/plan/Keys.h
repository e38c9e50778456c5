#pragma once

#include <QStringList>

#include <array>

namespace cidrplan {

enum class EntryKind : std::uint8_t { Network, Cluster, Link, Waiver };
inline constexpr std::array allEntryKinds{EntryKind::Network, EntryKind::Cluster, EntryKind::Link, EntryKind::Waiver};

/// "clusters": the top-level key that lists entries of that kind.
QString sectionName(EntryKind kind);
/// "cluster".
QString kindName(EntryKind kind);

// clang-format off
enum class Key : std::uint8_t {
    Name, Notes, Labels, Domain,
    Installer, Version, InstallerVersion, Cni, Allocator, IpFamily,
    Nodes, Pods, Services, ExtraServices, ControlPlane, Vpc, PodParent, CniPods, JoinSubnet,
    CloudProvider, CloudRegion, CloudNetworkName,
    NodeMask, NodeMask4, NodeMask6, CniMask, CniMask4, CniMask6, MaxPodsPerNode,
    InstanceType, Enis, AddressesPerEni, Vcpus, PrefixDelegation, WarmIpTarget, MinimumIpTarget, NodePools,
    DnsAddresses, NodeAddresses, ApiAddress, Gateways,
    LoadBalancers, LoadBalancerMode, LoadBalancerProvider,
    NeedsNodes, NeedsSurgeNodes, NeedsPods, NeedsServices, NeedsGrowth, Running,
    Use, Ranges, HeldFor, CloudNetwork,
    LinkKind, LinkClusters, LinkNetworks,
    WaiverRule, WaiverCluster, WaiverWith, WaiverRange, WaiverReason, WaiverUntil,
};
// clang-format on

/// How a key's value is laid out in the file.
enum class Shape : std::uint8_t {
    Text,
    Bare,    ///< A number, a truth value or a date, which is written without quotes.
    Names,   ///< A list, or a comma string.
    Ranges,  ///< As Names; an item may also be a map that has the columns.
    Records, ///< A list of maps that have the columns.
    Labels,  ///< A map with any keys.
};

/// The reader, the writer, the form and the manual all work from this description.
struct KeyInfo {
    Key key;
    /// "pods", or "needs.nodes" for a key inside a map.
    QString path;
    Shape shape;
    QString label;
    QString help;
    /// The keywords that it takes, if they are fixed; `choicesOf` also knows the installers and CNIs.
    QStringList choices = {};
    /// The keys of an item that is a map. The first one holds the item's text.
    QStringList columns = {};
};

const KeyInfo &keyInfo(Key key);
/// In the order in which they are written.
const QList<Key> &keysOf(EntryKind kind);

} // namespace cidrplan
