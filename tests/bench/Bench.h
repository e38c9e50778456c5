#pragma once

#include "core/plan/Plan.h"

#include <QElapsedTimer>

#include <algorithm>
#include <vector>

namespace cidrplan {

inline constexpr double frameMilliseconds = 1000.0 / 60;

struct Timing {
    double median;
    /// The 99th percentile.
    double slowest;
};

template <typename Work>
Timing measure(int rounds, const Work &work)
{
    std::vector<double> times;
    for (int round = 0; round < rounds; ++round) {
        QElapsedTimer timer;
        timer.start();
        work(round);
        times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    return {times[times.size() / 2], times[times.size() * 99 / 100]};
}

struct ProcessCost {
    double milliseconds;
    double megabytes;
};

/// The median time and the peak memory of a whole process, whose output is dropped. It must exit with 0 or 1.
ProcessCost measureProcess(int rounds, const QStringList &command);
/// The cidrplan of this build.
QString programPath();
/// Writes a file that lasts until the benchmark ends, and gives its path.
QString scratchFile(const QString &name, const QByteArray &content);

void report(const char *what, Timing timing);
void report(const char *what, ProcessCost cost);
bool judge(const char *what, double value, double limit);

/// Makes a benchmark known to main() by its name. It gives false if a target is missed.
bool registerBench(const char *name, bool (*run)());

} // namespace cidrplan
