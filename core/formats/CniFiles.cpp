#include "core/formats/CniFiles.h"

#include "core/formats/ComponentFlags.h"
#include "core/formats/yaml/Emitter.h"
#include "core/platforms/Registry.h"

namespace cidrplan {
namespace {

using yaml::scalarText;

/// A strategic-merge patch that sets variables in one container of a DaemonSet.
QString environmentPatch(const QString &daemonSet, const QString &container, const QList<Flag> &variables)
{
    QString text = compose(u"apiVersion: apps/v1\nkind: DaemonSet\nmetadata:\n  name: %1\n  namespace: kube-system\n"
                           u"spec:\n  template:\n    spec:\n      containers:\n        - name: %2\n          env:\n",
                           daemonSet, container);
    for (const auto &[name, value] : variables)
        text += compose(u"            - name: %1\n              value: %2\n", name, scalarText(value));
    return text;
}

/// The CNI keeps the range with which it first starts, so the patch must go in before the manifest is applied.
void addPatchedManifest(Bundle &bundle, const QString &title, const QString &manifest, const BundleFile &patch)
{
    bundle.files.append(patch);
    bundle.files.append(
        {u"kustomization.yaml"_s, compose(u"resources: [%1]\npatches:\n  - path: %2\n", manifest, patch.name)});
    bundle.steps.append({compose(u"Save %1's manifest in this folder as `%2`, then apply it with the patch. Never "
                                 u"apply it unpatched first: %1 keeps the range that it starts with.",
                                 title, manifest),
                         {u"kubectl apply -k ."_s}});
}

void addWeave(const Cluster &cluster, Bundle &bundle)
{
    const BundleFile patch{
        u"weave-patch.yaml"_s,
        environmentPatch(u"weave-net"_s, u"weave"_s, {{u"IPALLOC_RANGE"_s, cluster.commaList(cluster.cniKey())}})};
    if (!bundle.installerRunsCni) {
        addPatchedManifest(bundle, u"Weave"_s, u"weave.yaml"_s, patch);
        return;
    }
    bundle.files.append(patch);
    bundle.steps.append(
        {u"The installer runs Weave. Check that its `IPALLOC_RANGE` is the one in `weave-patch.yaml`."_s,
         {u"kubectl -n kube-system set env daemonset/weave-net --containers=weave --list"_s}});
}

void addFlannel(const Cluster &cluster, Bundle &bundle)
{
    const auto range = [&](Family family) {
        const QList<EffectiveRange> ranges = cluster.rangesOf(cluster.cniKey(), family);
        return scalarText(ranges.isEmpty() ? QString() : toText(ranges.first().range));
    };
    const bool unknown = cluster.first(cluster.cniKey()) == nullptr;
    if (unknown)
        bundle.notes.append(
            u"In flannel-values.yaml, replace REPLACE_WITH_POD_RANGE with a CIDR that covers every node's block."_s);
    bundle.files.append({u"flannel-values.yaml"_s,
                         compose(u"podCidr: %1\npodCidrv6: %2\n",
                                 unknown ? u"REPLACE_WITH_POD_RANGE"_s : range(Family::V4), range(Family::V6))});
    bundle.steps.append(
        {u"Install Flannel."_s,
         {u"kubectl create namespace kube-flannel"_s,
          u"kubectl label namespace kube-flannel pod-security.kubernetes.io/enforce=privileged"_s,
          u"helm install flannel flannel --repo https://flannel-io.github.io/flannel/ --namespace kube-flannel --values flannel-values.yaml"_s}});
}

void addCilium(const Cluster &cluster, Bundle &bundle)
{
    const Key key = cluster.podKey();
    const auto uses = [&](Family family) {
        return cluster.has(cluster.first(key) != nullptr ? key : Key::Services, family);
    };
    QString text = compose(u"ipv4:\n  enabled: %1\nipv6:\n  enabled: %2\n", uses(Family::V4) ? u"true"_s : u"false"_s,
                           uses(Family::V6) ? u"true"_s : u"false"_s);
    if (cluster.allocator == Allocator::Subnet) {
        text += u"ipam:\n  mode: REPLACE_WITH_CLOUD_IPAM\n"_s;
        bundle.notes.append(
            u"In cilium-values.yaml, replace REPLACE_WITH_CLOUD_IPAM with your cloud's mode, such as eni or azure."_s);
    } else {
        text += cluster.cniMask ? u"ipam:\n  mode: cluster-pool\n  operator:\n"_s : u"ipam:\n  mode: kubernetes\n"_s;
    }
    for (const Family family : bothFamilies) {
        QStringList pools;
        for (const EffectiveRange &pool : cluster.rangesOf(key, family))
            pools.append(scalarText(toText(pool.range)));
        if (cluster.cniMask && !pools.isEmpty())
            text += compose(u"    clusterPool%1PodCIDRList: [%2]\n    clusterPool%1MaskSize: %3\n", family,
                            pools.join(u", "), (*cluster.cniMask)[family].length);
    }
    bundle.files.append({u"cilium-values.yaml"_s, text});
    bundle.steps.append(
        {u"Install Cilium."_s,
         {u"helm install cilium cilium --repo https://helm.cilium.io/ --namespace kube-system --values cilium-values.yaml"_s}});
}

void addCalicoManifestPatch(const Cluster &cluster, Bundle &bundle)
{
    QList<Flag> variables;
    for (const Family family : bothFamilies) {
        const QList<EffectiveRange> pools = cluster.rangesOf(cluster.cniKey(), family);
        if (pools.size() > 1)
            bundle.notes.append(
                compose(u"Calico's manifest takes one %1 pool; add the others as IPPool objects.", family));
        if (pools.isEmpty())
            continue;
        const QString stem = u"CALICO_"_s + toText(family).toUpper() + u"POOL_"_s;
        variables.append({{stem + u"CIDR"_s, toText(pools.first().range)},
                          {stem + u"BLOCK_SIZE"_s, QString::number((*cluster.cniMask)[family].length)}});
        if (family == Family::V6) {
            variables.append({{u"IP6"_s, u"autodetect"_s}, {u"FELIX_IPV6SUPPORT"_s, u"true"_s}});
            bundle.notes.append(u"In calico.yaml, also turn on assign_ipv6 in the ipam part of the CNI config."_s);
        }
    }
    addPatchedManifest(bundle, u"Calico"_s, u"calico.yaml"_s,
                       {u"calico-patch.yaml"_s, environmentPatch(u"calico-node"_s, u"calico-node"_s, variables)});
}

void addCalico(const Cluster &cluster, Bundle &bundle)
{
    // On kubeadm the operator stops if there is no podSubnet.
    if (cluster.cniMask && cluster.first(Key::Pods) == nullptr && cluster.installer->facts.publishesPodRange) {
        addCalicoManifestPatch(cluster, bundle);
        return;
    }
    const QList<EffectiveRange> pools = cluster.rangesOf(cluster.cniKey());
    if (cluster.allocator == Allocator::Subnet || pools.isEmpty()) {
        bundle.steps.append({u"Install Calico for network policy only, on top of the cloud's own pod network."_s});
        return;
    }
    QString text = u"apiVersion: operator.tigera.io/v1\nkind: Installation\nmetadata:\n  name: default\nspec:\n"_s;
    if (!cluster.cniMask)
        text += u"  cni:\n    type: Calico\n    ipam: {type: HostLocal}\n"_s;
    text += u"  calicoNetwork:\n    ipPools:\n"_s;
    for (const EffectiveRange &pool : pools) {
        const Family family = pool.range.family();
        text += compose(u"      - name: pods-%1\n        cidr: %2\n", QString::number(pool.place.item + 1),
                        scalarText(toText(pool.range)));
        if (cluster.cniMask)
            text += compose(u"        blockSize: %1\n", (*cluster.cniMask)[family].length);
        // The operator refuses VXLAN with host-local, and IPIP with IPv6.
        const QString plain = family == Family::V4 ? u"IPIP"_s : u"None"_s;
        text +=
            compose(u"        encapsulation: %1\n        natOutgoing: Enabled\n", cluster.cniMask ? u"VXLAN"_s : plain);
    }
    bundle.files.append({u"calico-installation.yaml"_s, text});
    bundle.steps.append(
        {u"Install Calico's operator, then apply this in place of its stock `custom-resources.yaml`, which has a range of its own."_s,
         {u"kubectl create -f calico-installation.yaml"_s}});
}

void addKubenet(const Cluster &cluster, Bundle &bundle)
{
    const QList<Flag> flags = kubeletPlatformFlags(cluster);
    if (std::ranges::find(flags, u"network-plugin"_s, &Flag::name) == flags.end()) {
        bundle.files.append({u"kubenet.template"_s, uR"({
  "cniVersion": "0.4.0",
  "name": "kubenet",
  "plugins": [{
    "type": "bridge", "bridge": "cbr0", "isDefaultGateway": true, "hairpinMode": true,
    "ipam": {
      "type": "host-local",
      "ranges": [{{range $n, $block := .PodCIDRRanges}}{{if $n}}, {{end}}[{"subnet": "{{$block}}"}]{{end}}]
    }
  }]
}
)"_s});
        bundle.steps.append(
            {u"From 1.24 the kubelet has no kubenet of its own. On every node, point containerd's CNI `conf_template` at `kubenet.template`."_s});
    }
    bundle.steps.append({u"See that the network routes each node's block to that node."_s});
}

} // namespace

void addCniFiles(const Cluster &cluster, Bundle &bundle)
{
    const QHash<const Cni *, void (*)(const Cluster &, Bundle &)> writers{{&weaveCni(), addWeave},
                                                                          {&flannelCni(), addFlannel},
                                                                          {&ciliumCni(), addCilium},
                                                                          {&calicoCni(), addCalico},
                                                                          {&kubenetCni(), addKubenet}};
    const QString pods = cluster.commaList(cluster.cniKey());
    if (bundle.installerRunsCni && cluster.cni != &weaveCni())
        return;
    if (cluster.stockCni && cluster.cni->facts.takesRange) {
        if (!bundle.installerRunsCni)
            bundle.steps.append({u"Install the CNI from its untouched manifest."_s});
    } else if (writers.contains(cluster.cni)) {
        writers[cluster.cni](cluster, bundle);
    } else {
        bundle.steps.append({pods.isEmpty() ? u"Install the CNI."_s
                                            : compose(u"Install the CNI, and tell it the pod range `%1`.", pods)});
        if (cluster.entry.has(Key::Cni))
            bundle.notes.append(u"The bundle has no settings for this CNI; see that its range is the plan's."_s);
    }
}

} // namespace cidrplan
