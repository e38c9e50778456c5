#include "core/formats/AddOns.h"

#include "core/formats/ComponentFlags.h"
#include "core/formats/yaml/Emitter.h"
#include "core/platforms/Installer.h"
#include "core/platforms/Kubernetes.h"
#include "core/platforms/SpecialRanges.h"

namespace cidrplan {
namespace {

void addManifest(Bundle &bundle, const QString &purpose, const QString &name, const QString &text)
{
    bundle.files.append({name, text});
    bundle.steps.append({purpose, {u"kubectl apply -f "_s + name}});
}

void addExtraServices(const Cluster &cluster, Bundle &bundle)
{
    QStringList objects;
    for (const EffectiveRange &range : cluster.rangesOf(Key::ExtraServices)) {
        objects.append(compose(
            u"apiVersion: networking.k8s.io/v1\nkind: ServiceCIDR\nmetadata:\n  name: extra-%1\nspec:\n  cidrs: [%2]\n",
            QString::number(objects.size() + 1), yaml::scalarText(toText(range.range))));
    }
    if (!objects.isEmpty() && cluster.version < kubernetes::stableServiceCidrs)
        bundle.notes.append(u"extraServices is left out: ServiceCIDR objects need Kubernetes 1.33."_s);
    else if (!objects.isEmpty())
        addManifest(bundle, u"Add the further service ranges."_s, u"service-cidrs.yaml"_s, objects.join(u"---\n"));
}

/// An installer that derives the DNS address gives it to the Service, whatever the kubelets are told.
void addDnsService(const Cluster &cluster, Bundle &bundle)
{
    const EffectiveRange *dns = cluster.first(Key::DnsAddresses);
    if (dns != nullptr && isNodeLocal(dns->range.first)) {
        bundle.notes.append(
            compose(u"Names resolve only once a node-local DNS cache listens on %1.", dns->range.first));
        return;
    }
    if (dns == nullptr || bundle.installerSetsDns || dns->range.first == cluster.installer->dnsAddress(cluster))
        return;
    bundle.files.append({u"dns-service.yaml"_s, compose(uR"(apiVersion: v1
kind: Service
metadata:
  name: kube-dns
  namespace: kube-system
  labels: {k8s-app: kube-dns}
spec:
  clusterIP: %1
  selector: {k8s-app: kube-dns}
  ports:
    - {name: dns, port: 53, protocol: UDP}
    - {name: dns-tcp, port: 53, protocol: TCP}
    - {name: metrics, port: 9153, protocol: TCP}
)",
                                                        yaml::scalarText(toText(dns->range.first)))});
    bundle.steps.append({u"Move the DNS Service to the address that the kubelets are told."_s,
                         {u"kubectl replace --force -f dns-service.yaml"_s}});
}

QString metalLbObjects(const Cluster &cluster)
{
    QString addresses;
    for (const EffectiveRange &pool : cluster.rangesOf(Key::LoadBalancers))
        addresses += compose(u"    - %1\n", yaml::scalarText(toText(pool.range)));
    const QStringView head =
        u"apiVersion: metallb.io/v1beta1\nkind: %1\nmetadata:\n  name: planned\n  namespace: metallb-system\nspec:\n";
    return compose(head, u"IPAddressPool"_s) + u"  addresses:\n"_s + addresses + u"---\n"_s +
           compose(head, cluster.announcesByBgp ? u"BGPAdvertisement"_s : u"L2Advertisement"_s) +
           u"  ipAddressPools: [planned]\n"_s;
}

QString ciliumObjects(const Cluster &cluster)
{
    QString text =
        u"apiVersion: cilium.io/v2\nkind: CiliumLoadBalancerIPPool\nmetadata:\n  name: planned\nspec:\n  blocks:\n"_s;
    for (const EffectiveRange &pool : cluster.rangesOf(Key::LoadBalancers))
        text += compose(u"    - {start: %1, stop: %2}\n", yaml::scalarText(toText(pool.range.first)),
                        yaml::scalarText(toText(pool.range.last)));
    if (!cluster.announcesByBgp)
        text +=
            u"---\napiVersion: cilium.io/v2alpha1\nkind: CiliumL2AnnouncementPolicy\nmetadata:\n  name: planned\nspec:\n  loadBalancerIPs: true\n"_s;
    return text;
}

void addLoadBalancer(const Cluster &cluster, Bundle &bundle)
{
    if (cluster.first(Key::LoadBalancers) == nullptr || bundle.installerRunsLoadBalancer)
        return;
    if (cluster.announcesByBgp)
        bundle.notes.append(u"The plan does not know the BGP peers; the pools are announced only once you add them."_s);
    else if (cluster.ciliumLoadBalancer)
        bundle.notes.append(
            u"Cilium announces the pools only with l2announcements.enabled and kubeProxyReplacement turned on."_s);
    if (cluster.ciliumLoadBalancer)
        addManifest(bundle, u"Give Cilium the load-balancer pools."_s, u"cilium-pools.yaml"_s, ciliumObjects(cluster));
    else
        addManifest(bundle, u"Install MetalLB, then give it the pools."_s, u"metallb-pools.yaml"_s,
                    metalLbObjects(cluster));
}

} // namespace

QString cloudControllerNote(const Cluster &cluster)
{
    if (cloudControllerManagerFlags(cluster).isEmpty() || cluster.first(Key::Pods) != nullptr)
        return {};
    return u"Replace REPLACE_WITH_POD_RANGE with a CIDR that covers the nodes' alias ranges. The cloud controller manager does not start without a --cluster-cidr, although the cloud picks the blocks."_s;
}

void addCloudController(const Cluster &cluster, Bundle &bundle)
{
    const QList<Flag> flags = cloudControllerManagerFlags(cluster);
    if (flags.isEmpty() || bundle.installerRunsCloudController)
        return;
    const QString note = cloudControllerNote(cluster);
    const QString comment =
        note.isEmpty() ? QString() : u"# The --cluster-cidr must be given, although the cloud picks the blocks.\n"_s;
    bundle.files.append(
        {u"cloud-controller-manager.flags"_s, comment + commandText(u"cloud-controller-manager"_s, flags)});
    bundle.steps.append({u"Run the cloud controller manager with the flags in `cloud-controller-manager.flags`."_s});
    if (!note.isEmpty())
        bundle.notes.append(note);
}

void addClusterObjects(const Cluster &cluster, Bundle &bundle)
{
    addExtraServices(cluster, bundle);
    addDnsService(cluster, bundle);
    addLoadBalancer(cluster, bundle);
    for (const PodLimit &limit : cluster.podLimits) {
        if (limit.place.key == Key::NodePools && !bundle.installerSetsPools) {
            bundle.notes.append(compose(u"Give the kubelets of the node pool %1 --max-pods=%2 when they join.",
                                        excerpt(cluster.entry.items(Key::NodePools)[limit.place.item].text),
                                        QString::number(limit.pods)));
        }
    }
    if (cluster.first(Key::NodePools) != nullptr)
        bundle.notes.append(u"The node pools' own pod ranges are left out: this installer has no setting for them."_s);
}

} // namespace cidrplan
