#pragma once

#include <QStringList>

namespace cidrplan::kubectl {

// Made-up objects, laid out as `kubectl get -o json` prints them.

QString node(const QString &name, const QString &address, const QString &block);
/// About 6 kB, with a secret, HUSH, in its environment. A pod with its node's address is on the host network.
QString pod(const QString &name, const QString &address, const QString &nodeName = "worker-1",
            const QString &nodeAddress = "10.20.8.11", const QString &phase = "Running");
QString service(const QString &name, const QString &address, const QString &loadBalancer = {});

/// What stands before, between and after the items of a list.
extern const QByteArray listStart;
extern const QByteArray listSeparator;
extern const QByteArray listEnd;
QString list(const QStringList &objects);

/// 62 nodes on Kubespray's default ranges, with a pod each, and two Services.
QString inheritedCluster();

} // namespace cidrplan::kubectl
