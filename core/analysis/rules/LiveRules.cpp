#include "core/analysis/Rule.h"

namespace cidrplan {

QList<Rule> liveRules()
{
    return {};
}

} // namespace cidrplan
