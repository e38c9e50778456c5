#pragma once

#include "core/formats/PlanFile.h"
#include "core/plan/Finding.h"

namespace cidrplan {

/// What a file, or several that add up, comes to.
struct Input {
    Plan plan;
    /// Faults in the spelling of an installer's config.
    QList<Finding> findings = {};

    bool isPlanFile() const { return plan.source != nullptr; }
};

/// Settles what content cannot.
struct InputHints {
    QString installer = {};
    /// The name for a cluster that is read from a config.
    QString cluster = {};
};

/// Reads a plan or an installer's config, recognised by its content. Throws FileError.
Input readInput(const QByteArray &bytes, const QString &file, const InputHints &hints = {});

/// Each plan stays on its own. Configs become further clusters of the only plan, or else of one new plan.
QList<Input> combined(const QList<Input> &inputs);

} // namespace cidrplan
