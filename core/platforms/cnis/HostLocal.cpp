#include "core/platforms/Registry.h"

namespace cidrplan {
namespace {

/// A CNI that numbers pods with host-local from each node's block, and has no range of its own.
Cni::Facts followingNodeBlocks(const QString &id)
{
    return {.id = id, .title = id, .allocators = {Allocator::Kubernetes, Allocator::Cloud}, .takesRange = false};
}

} // namespace

const Cni &kubenetCni()
{
    static const Cni cni(followingNodeBlocks(u"kubenet"_s));
    return cni;
}

const Cni &kubeRouterCni()
{
    static const Cni cni(followingNodeBlocks(u"kube-router"_s));
    return cni;
}

const Cni &kindnetCni()
{
    static const Cni cni(followingNodeBlocks(u"kindnet"_s));
    return cni;
}

/// With nothing to go by, it is trusted to work with any allocator.
const Cni &otherCni()
{
    using enum Allocator;
    static const cidrplan::Cni cni(
        {.id = u"other"_s, .title = u"Other CNI"_s, .allocators = {Kubernetes, Cni, Cloud, Subnet}, .modelled = false});
    return cni;
}

} // namespace cidrplan
