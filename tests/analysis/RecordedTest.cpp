#include "tests/support/Testing.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace cidrplan {
namespace {

QList<QJsonObject> rowsOf(const QString &name)
{
    QList<QJsonObject> rows;
    for (const QByteArray &line : readBytes(sourcePath("tests/data/recorded/" + name)).trimmed().split('\n'))
        rows.append(QJsonDocument::fromJson(line).object());
    return rows;
}

QString joined(const QJsonValue &list)
{
    return list.toVariant().toStringList().join(',');
}

QMap<QString, QString> allocatorFlagsOf(const QJsonObject &row)
{
    const QMap<QString, QString> names{{"nodeMaskV4", "node-cidr-mask-size-ipv4"},
                                       {"nodeMaskV6", "node-cidr-mask-size-ipv6"},
                                       {"nodeMaskGeneric", "node-cidr-mask-size"},
                                       {"allocator", "cidr-allocator-type"},
                                       {"allocateNodeCIDRs", "allocate-node-cidrs"}};
    QMap<QString, QString> flags;
    for (auto name = names.begin(); name != names.end(); ++name) {
        if (!row[name.key()].isNull() && !row[name.key()].isUndefined())
            flags.insert(*name, row[name.key()].toVariant().toString());
    }
    return flags;
}

/// Odd spellings, and /0 and /1, meet accidents of the programs' arithmetic.
bool isOddity(const QJsonObject &row)
{
    return row["id"].toString().contains("-text-") ||
           (joined(row["pod"]) + ',' + joined(row["service"])).contains(QRegularExpression("/[01](,|$)"));
}

void judge(const QJsonObject &row, const QString &file, const QString &program)
{
    const Analysis analysis = analysisOfFile(file);
    const QByteArray context = (row["id"].toString() + ": " + verdictOf(analysis)).toUtf8();
    const bool refused = std::ranges::any_of(
        analysis.findings(), [&](const Finding &finding) { return finding.refusedBy.contains(program); });
    QVERIFY2(isOddity(row) || refused != row["accepted"].toBool(), context);
    QVERIFY2(row["reason"] == "ok" || analysis.tally().errors > 0, context);
}

} // namespace

/// Our verdicts against what the real programs did.
class RecordedTest : public QObject {
    Q_OBJECT

private slots:
    void kubeadm()
    {
        for (const QJsonObject &row : rowsOf("verdicts-kubeadm.jsonl")) {
            const QString api = row["apiVersion"].toString("v1beta4");
            QString file =
                QString("apiVersion: kubeadm.k8s.io/%1\nkind: ClusterConfiguration\nkubernetesVersion: v%2\n"
                        "networking: {podSubnet: '%3', serviceSubnet: '%4'}\ncontrollerManager:\n  extraArgs:\n")
                    .arg(api, row["release"].toString(), joined(row["pod"]), joined(row["service"]));
            const QMap<QString, QString> flags = allocatorFlagsOf(row);
            for (auto flag = flags.begin(); flag != flags.end(); ++flag)
                file += QString(api == "v1beta3" ? "    %1: '%2'\n" : "    - {name: %1, value: '%2'}\n")
                            .arg(flag.key(), *flag);
            judge(row, file, "kubeadm");
        }
    }

    void apiServer()
    {
        for (const QJsonObject &row : rowsOf("verdicts-apiserver.jsonl")) {
            if (row["id"].toString().contains("-gates-") || row["id"].toString().contains("-text-"))
                continue;
            judge(row,
                  QString("# Kubernetes v%1\nkube-apiserver --service-cluster-ip-range=%2 --advertise-address %3\n")
                      .arg(row["release"].toString(), joined(row["service"]), row["advertiseAddress"].toString()),
                  "kube-apiserver");
        }
    }

    void controllerManager()
    {
        for (const QJsonObject &row : rowsOf("verdicts-controller-manager.jsonl")) {
            if (row["id"].toString().contains("-text-"))
                continue;
            QString file =
                QString("# Kubernetes v%1\nkube-controller-manager --cluster-cidr=%2 --service-cluster-ip-range=%3")
                    .arg(row["release"].toString(), joined(row["pod"]), joined(row["service"]));
            const QMap<QString, QString> flags = allocatorFlagsOf(row);
            for (auto flag = flags.begin(); flag != flags.end(); ++flag)
                file += QString(" \\\n  --%1=%2").arg(flag.key(), *flag);
            judge(row, file, "kube-controller-manager");
        }
    }

    void talos()
    {
        int judged = 0;
        for (const QJsonObject &row : rowsOf("verdicts-talos.jsonl")) {
            if (isOddity(row) || row.contains("dnsDomain"))
                continue;
            QJsonObject flags;
            const QMap<QString, QString> given = allocatorFlagsOf(row);
            for (const auto &[name, value] : given.asKeyValueRange())
                flags.insert(name, value);
            const QJsonObject cluster{
                {"network", QJsonObject{{"podSubnets", row["pod"]}, {"serviceSubnets", row["service"]}}},
                {"controllerManager", QJsonObject{{"extraArgs", flags}}}};
            const QJsonObject kubelet{{"nodeIP", QJsonObject{{"validSubnets", row["nodeSubnets"].toArray()}}}};
            const QJsonObject patch{{"cluster", cluster}, {"machine", QJsonObject{{"kubelet", kubelet}}}};
            judge(row, QJsonDocument(patch).toJson(), "talos");
            ++judged;
        }
        QCOMPARE(judged, 89);
    }

    void kind()
    {
        int judged = 0;
        for (const QJsonObject &row : rowsOf("verdicts-kind.jsonl")) {
            if (isOddity(row))
                continue;
            QString file = "kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\nnetworking:\n";
            for (const auto &[key, value] : {std::pair("ipFamily", row["ipFamily"].toString()),
                                             {"podSubnet", joined(row["pod"])},
                                             {"serviceSubnet", joined(row["service"])}}) {
                if (!value.isEmpty())
                    file += QString("  %1: '%2'\n").arg(key, value);
            }
            judge(row, file, "kind");
            ++judged;
        }
        QCOMPARE(judged, 124);
    }

    void capacityIsWhatWasHandedOut()
    {
        int judged = 0;
        for (const QJsonObject &row : rowsOf("allocations.jsonl")) {
            const bool nodesRanOut = row["nodeStop"] == "range-exhausted";
            if (!nodesRanOut && row["serviceStop"] != "range-full")
                continue;
            const Analysis analysis = clusterWith(
                QString("installer: generic, version: %1, pods: '%2', services: '%3', nodeMask: {ipv4: %4, ipv6: %5}")
                    .arg(row["release"].toString(), joined(row["pod"]), joined(row["service"]))
                    .arg(row["nodeMaskV4"].toInt(24))
                    .arg(row["nodeMaskV6"].toInt(64)));
            const Capacity &capacity = onlyCluster(analysis).capacity;
            QCOMPARE(*(nodesRanOut ? capacity.nodesByPodRange : capacity.services),
                     nodesRanOut ? row["nodesAssigned"].toInt() : row["servicesCreated"].toInt() + 1);
            ++judged;
        }
        QCOMPARE(judged, 28);
    }
};

} // namespace cidrplan

REGISTER_TEST(RecordedTest)
#include "RecordedTest.moc"
