#include "core/platforms/Registry.h"

namespace cidrplan {

/// A bridge and host-local on each node's block.
const Cni &kubenetCni()
{
    static const Cni cni({.id = u"kubenet"_s,
                          .title = u"kubenet"_s,
                          .allocators = {Allocator::Kubernetes, Allocator::Cloud},
                          .takesRange = false});
    return cni;
}

} // namespace cidrplan
