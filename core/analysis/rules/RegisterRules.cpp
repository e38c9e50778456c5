#include "core/analysis/Rule.h"

namespace cidrplan {

QList<Rule> registerRules()
{
    return {};
}

} // namespace cidrplan
