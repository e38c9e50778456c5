#include "tests/support/KubectlOutput.h"

#include <QJsonDocument>

namespace cidrplan::kubectl {
namespace {

/// JSON that is written with single quotes, indented as an item of a list.
QString indented(QByteArray compact)
{
    const QString text = QJsonDocument::fromJson(compact.replace('\'', '"')).toJson();
    return "        " + text.trimmed().replace("\n", "\n        ");
}

} // namespace

const QByteArray listStart = "{\n    \"apiVersion\": \"v1\",\n    \"items\": [\n";
const QByteArray listSeparator = ",\n";
const QByteArray listEnd = "\n    ],\n    \"kind\": \"List\"\n}\n";

QString node(const QString &name, const QString &address, const QString &block)
{
    return indented("{'apiVersion': 'v1', 'kind': 'Node', 'metadata': {'name': '%1'}, 'spec': {'podCIDR': '%3'}, "
                    "'status': {'addresses': [{'type': 'InternalIP', 'address': '%2'}, "
                    "{'type': 'Hostname', 'address': '%1'}], 'allocatable': {'pods': '110'}, "
                    "'nodeInfo': {'kubeletVersion': 'v1.31.4'}}}")
        .arg(name, address, block);
}

QString pod(const QString &name, const QString &address, const QString &nodeName, const QString &nodeAddress,
            const QString &phase)
{
    static const QString pattern =
        indented(
            "{'apiVersion': 'v1', 'kind': 'Pod', 'metadata': {'creationTimestamp': '2026-01-05T09:00:00Z', "
            "'generateName': 'web-7d9f6c8b5-', 'labels': {'app': 'web', 'pod-template-hash': '7d9f6c8b5'}, 'name': "
            "'%1', "
            "'namespace': 'shop', 'ownerReferences': [{'apiVersion': 'apps/v1', 'controller': true, 'kind': "
            "'ReplicaSet',"
            " 'name': 'web-7d9f6c8b5', 'uid': '3f1c2a9e-0b7d-4c55-9a61-5e2d8c7b4a10'}], 'resourceVersion': '48151623', "
            "'uid': '9b2e4d71-6a3c-4f08-8d15-c7e0a1f3b592'}, 'spec': {'containers': [{'env': [{'name': 'PASSWORD', "
            "'value': 'HUSH'}], 'image': 'registry.example/shop/web:1.42.0', 'imagePullPolicy': 'IfNotPresent', "
            "'name': "
            "'web', 'ports': [{'containerPort': 8080, 'protocol': 'TCP'}], 'resources': {'requests': {'cpu': '100m', "
            "'memory': '128Mi'}}, 'terminationMessagePath': '/dev/termination-log', 'volumeMounts': [{'mountPath': "
            "'/var/run/secrets/kubernetes.io/serviceaccount', 'name': 'kube-api-access', 'readOnly': true}]}], "
            "'dnsPolicy': 'ClusterFirst', 'hostNetwork': '%6', 'nodeName': '%3', 'restartPolicy': 'Always', "
            "'schedulerName': 'default-scheduler', 'serviceAccountName': 'default', 'tolerations': [{'effect': "
            "'NoExecute', 'key': 'node.kubernetes.io/not-ready', 'operator': 'Exists', 'tolerationSeconds': 300}, "
            "{'effect': 'NoExecute', 'key': 'node.kubernetes.io/unreachable', 'operator': 'Exists', "
            "'tolerationSeconds': "
            "300}], 'volumes': [{'name': 'kube-api-access', 'projected': {'defaultMode': 420, 'sources': "
            "[{'serviceAccountToken': {'expirationSeconds': 3607, 'path': 'token'}}]}}]}, 'status': {'conditions': "
            "[{'lastProbeTime': null, 'lastTransitionTime': '2026-01-05T09:00:02Z', 'status': 'True', 'type': "
            "'Initialized'}, {'lastProbeTime': null, 'lastTransitionTime': '2026-01-05T09:00:02Z', 'status': 'True', "
            "'type': 'Ready'}, {'lastProbeTime': null, 'lastTransitionTime': '2026-01-05T09:00:02Z', 'status': 'True', "
            "'type': 'ContainersReady'}, {'lastProbeTime': null, 'lastTransitionTime': '2026-01-05T09:00:02Z', "
            "'status': "
            "'True', 'type': 'PodScheduled'}], 'containerStatuses': [{'containerID': "
            "'containerd://5d41402a5d41402a5d41402a5d41402a5d41402a5d41402a5d41402a5d41402a', 'image': "
            "'registry.example/shop/web:1.42.0', 'name': 'web', 'ready': true, 'restartCount': 0, 'state': {'running': "
            "{'startedAt': '2026-01-05T09:00:02Z'}}}], 'hostIP': '%4', 'phase': '%5', 'podIP': '%2', 'podIPs': [{'ip': "
            "'%2'}], 'qosClass': 'Burstable'}}")
            .replace("\"%6\"", "%6");
    return pattern.arg(name, address, nodeName, nodeAddress, phase, address == nodeAddress ? "true" : "false");
}

QString service(const QString &name, const QString &address, const QString &loadBalancer)
{
    return indented("{'apiVersion': 'v1', 'kind': 'Service', 'metadata': {'name': '%1', 'namespace': 'default'}, "
                    "'spec': {'clusterIP': '%2'}, 'status': {'loadBalancer': {'ingress': [{'ip': '%3'}]}}}")
        .arg(name, address, loadBalancer);
}

QString list(const QStringList &objects)
{
    return listStart + objects.join(listSeparator) + listEnd;
}

QString inheritedCluster()
{
    QStringList objects{service("kubernetes", "10.233.0.1"), service("coredns", "10.233.0.3")};
    for (int index = 0; index < 62; ++index) {
        const QString name = QString("worker-%1").arg(index);
        const QString address = QString("10.20.8.%1").arg(11 + index);
        const QString block = QString("10.233.%1.").arg(64 + index);
        objects +=
            {node(name, address, block + "0/24"), pod("web-" + QString::number(index), block + '2', name, address)};
    }
    return list(objects);
}

} // namespace cidrplan::kubectl
