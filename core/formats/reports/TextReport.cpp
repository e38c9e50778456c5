#include "core/analysis/Fixes.h"
#include "core/analysis/Summaries.h"
#include "core/analysis/Usage.h"
#include "core/formats/reports/Reports.h"

namespace cidrplan {
namespace {

QString clusterText(const Analysis &analysis, const ClusterReport &report)
{
    const Cluster &cluster = report.cluster;
    QString text =
        compose(u"%1 (%2) %3\n", oneLine(cluster.name()), platformSummary(cluster), capacitySentence(report));
    QList<EffectiveRange> ranges = cluster.ranges;
    std::ranges::stable_sort(ranges, {}, &EffectiveRange::role);
    for (const EffectiveRange &range : std::as_const(ranges)) {
        if (isRangeRole(range.role) || range.role == Role::DnsAddress)
            text += u"  "_s + range.description() + u'\n';
    }
    for (const Use &use : usageOf(report))
        text += compose(use.isFirstLimit ? u"  in use: %1, the first limit\n" : u"  in use: %1\n", use.text());
    if (const QStringList keys = analysis.notChecked(report); !keys.isEmpty())
        text += compose(u"  not checked: %1\n", keys.join(u", "));
    return text + u'\n';
}

} // namespace

QString findingText(const Finding &finding)
{
    const QString place = finding.line > 0 ? finding.file + u':' + QString::number(finding.line) : finding.file;
    const QString outlook = finding.outlook();
    return compose(u"%1: %2: %3 [%4]\n", oneLine(place), severityName(finding.severity), finding.headline(),
                   finding.rule) +
           (outlook.isEmpty() ? QString() : compose(u"  %1\n", outlook));
}

QString textReport(const QList<Analysis> &analyses)
{
    QString text;
    Tally total;
    for (const Analysis &analysis : analyses) {
        for (const auto &report : analysis.clusters())
            text += clusterText(analysis, *report);
        for (const Finding &finding : analysis.findings()) {
            text += findingText(finding);
            if (const std::optional<Fix> fix = findFix(analysis, finding))
                text += compose(u"  Fix: %1\n", oneLine(fix->title));
            text += u'\n';
        }
        total = {total.errors + analysis.tally().errors, total.warnings + analysis.tally().warnings};
    }
    return text + total.text() + u'\n';
}

} // namespace cidrplan
