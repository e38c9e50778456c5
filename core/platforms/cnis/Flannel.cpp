#include "core/platforms/Registry.h"

namespace cidrplan {
namespace {

/// Read from flannel-io/flannel 0.28: pkg/subnet/kube/kube.go and the stock manifest.
class Flannel : public Cni {
public:
    Flannel(const QString &id, const QString &title)
        : Cni({.id = id,
               .title = title,
               .allocators = {Allocator::Kubernetes, Allocator::Cloud},
               .stockRange = knownRange("10.244.0.0/16"),
               .oneRangePerFamily = true})
    {
    }

    QString mismatchFailure(const Cluster &, const Range &told, const Range &pods) const override
    {
        return told.contains(pods) ? QString() : u"Flannel crashes on each node whose block lies outside its range."_s;
    }
};

} // namespace

const Cni &flannelCni()
{
    static const Flannel cni(u"flannel"_s, u"Flannel"_s);
    return cni;
}

/// Flannel's network with Calico's policy.
const Cni &canalCni()
{
    static const Flannel cni(u"canal"_s, u"Canal"_s);
    return cni;
}

} // namespace cidrplan
