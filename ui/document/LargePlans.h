#pragma once

#include "core/analysis/Analysis.h"

#include <chrono>

namespace cidrplan {

/// Whether work on the whole plan takes too long to do at each keystroke, and so waits for a pause.
inline bool isLarge(const Analysis &analysis)
{
    return analysis.clusters().size() > 100 || analysis.networks().ranges().size() > 1000;
}

inline constexpr std::chrono::milliseconds largePlanPause{700};

} // namespace cidrplan
