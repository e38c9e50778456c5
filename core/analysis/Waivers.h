#pragma once

#include "core/plan/Finding.h"

#include <QDate>

namespace cidrplan {

/// Turns the findings that a waiver matches into notes, and adds findings about the waivers themselves.
void applyWaivers(const QList<Entry> &waivers, QDate today, QList<Finding> &findings);

} // namespace cidrplan
