#pragma once

#include "core/formats/reports/Reports.h"

namespace cidrplan {

/// On only if standard output is a terminal that shows colour, and NO_COLOR does not forbid it.
Colour colourOfOutput();

} // namespace cidrplan
