#pragma once

#include <QStringList>

namespace cidrplan {

struct Outcome {
    /// -1 if the program did not start or did not end.
    int status;
    QString output;
};

Outcome runProgram(const QStringList &command);
/// Runs in a network namespace that holds only loopback, with the default routes that kubeadm looks for.
Outcome runIsolated(const QStringList &command);
/// Why that program cannot be run isolated here; empty if it can.
QString reasonToSkip(const QString &program);
/// A Python that has jsonschema and yaml; empty if there is none.
QString schemaPython();

/// The installer's main file for a cluster with these keys. If there is none, the test fails and says why.
QString mainFileOf(const QString &keys);

} // namespace cidrplan
