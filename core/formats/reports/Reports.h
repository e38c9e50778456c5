#pragma once

#include "core/analysis/Analysis.h"

namespace cidrplan {

/// The report of `check --format json`.
QByteArray jsonReport(const QList<Analysis> &analyses);

/// The report of `check`, for people.
QString textReport(const QList<Analysis> &analyses);
/// "plan.yaml:9: error: prod: message [rule]", then the outlook on a line of its own.
QString findingText(const Finding &finding);

} // namespace cidrplan
