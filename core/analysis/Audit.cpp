#include "core/analysis/Audit.h"

namespace cidrplan {

QList<ObservedSpan> observedSpans(const Cluster &)
{
    return {};
}

} // namespace cidrplan
