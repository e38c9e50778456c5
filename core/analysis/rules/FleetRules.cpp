#include "core/analysis/Rule.h"

namespace cidrplan {

QList<Rule> fleetRules()
{
    return {};
}

} // namespace cidrplan
