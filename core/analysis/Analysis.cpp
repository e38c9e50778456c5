#include "core/analysis/Analysis.h"

#include "core/analysis/Grouping.h"
#include "core/analysis/NotChecked.h"
#include "core/analysis/Resolve.h"
#include "core/analysis/Rule.h"
#include "core/analysis/Waivers.h"
#include "core/analysis/rules/FleetRules.h"
#include "core/platforms/Cni.h"

#include <QDateTime>

namespace cidrplan {
namespace {

/// Runs one of a rule's checks, if it has it, and signs the findings with the rule's id.
template <typename Check, typename... Inputs>
void run(const Rule &rule, Check check, QList<Finding> &findings, const Inputs &...inputs)
{
    if (check == nullptr)
        return;
    QList<Finding> found;
    check(inputs..., found);
    for (Finding &finding : found)
        finding.rule = rule.id;
    findings += std::move(found);
}

} // namespace

ClusterReport reportOn(const Entry &entry, const NetworkIndex &networks, const LinkIndex &links)
{
    QList<Finding> findings;
    const Cluster cluster = resolveCluster(entry, findings);
    const Surroundings surroundings(cluster, networks, links);
    const Capacity capacity = computeCapacity(cluster, surroundings);
    const QList<Overlap> overlaps = findOverlaps(cluster);
    for (const Rule &rule : allRules())
        run(rule, rule.checkCluster, findings, ClusterContext{cluster, surroundings, capacity, overlaps});
    findings += cluster.installer->objections(cluster) + cluster.cni->objections(cluster);
    for (Finding &finding : findings) {
        finding.locateIn(entry);
        if (!finding.refusedBy.isEmpty())
            finding.severity = Severity::Error;
    }
    return {cluster, surroundings, capacity, findings, uncheckedKeys(cluster), footprintOf(cluster)};
}

Analysis::Analysis(const Plan &plan, QDate today, const QList<Finding> &ofFiles)
    : Analysis(plan, today, ofFiles, nullptr)
{
}

Analysis::Analysis(const Plan &plan, QDate today, const QList<Finding> &ofFiles, const Analysis *previous)
    : m_plan(plan), m_today(today)
{
    std::ranges::copy_if(ofFiles, std::back_inserter(m_unread),
                         [](const Finding &finding) { return finding.entry() == EntryId::None; });
    indexNetworks(previous);
    reportOnClusters(previous);
    gatherFindings(ofFiles);
}

Analysis Analysis::after(const Plan &edited) const
{
    return {edited, m_today, m_unread, this};
}

void Analysis::indexNetworks(const Analysis *previous)
{
    if (previous != nullptr && previous->m_networks->isBuiltFrom(m_plan.networks())) {
        m_networks = previous->m_networks;
        m_networkFindings = previous->m_networkFindings;
        return;
    }
    m_networks = std::make_shared<const NetworkIndex>(m_plan.networks());
    m_networkFindings = m_networks->findings();
    for (const Rule &rule : allRules())
        run(rule, rule.checkNetworks, m_networkFindings, *m_networks);
}

void Analysis::reportOnClusters(const Analysis *previous)
{
    const QList<Entry> &links = m_plan.entries(EntryKind::Link);
    const bool sameLinks = previous != nullptr && previous->m_links->isBuiltFrom(links);
    m_links = sameLinks ? previous->m_links : std::make_shared<const LinkIndex>(links);
    const bool sameWorld = sameLinks && previous->m_networks == m_networks;
    m_positions.reserve(m_plan.clusters().size());
    for (const Entry &entry : m_plan.clusters()) {
        const qsizetype known = sameWorld ? previous->m_positions.value(entry.id, -1) : -1;
        const bool unchanged = known >= 0 && previous->m_clusters[known]->cluster.entry.isSharedWith(entry);
        m_positions.insert(entry.id, m_clusters.size());
        m_clusters.append(unchanged ? previous->m_clusters[known]
                                    : std::make_shared<const ClusterReport>(reportOn(entry, *m_networks, *m_links)));
    }
}

void Analysis::gatherFindings(const QList<Finding> &ofFiles)
{
    for (const auto &report : std::as_const(m_clusters))
        m_findings += report->findings;
    m_findings += ofFiles + m_networkFindings;
    for (const Rule &rule : allRules())
        run(rule, rule.checkPlan, m_findings, m_plan, *m_networks);
    Waivers waivers(m_plan.entries(EntryKind::Waiver), m_today);
    waivers.applyTo(m_findings);
    groupCrowds(m_findings);
    std::ranges::transform(findClashes(m_clusters, waivers), std::back_inserter(m_findings), findingOf);
    m_findings += waivers.findings();
    std::ranges::stable_sort(m_findings, std::greater(), &Finding::severity);
}

const ClusterReport *Analysis::cluster(EntryId id) const
{
    return m_positions.contains(id) ? m_clusters[m_positions[id]].get() : nullptr;
}

QList<Finding> Analysis::blockers(const ClusterReport &report) const
{
    const EntryId id = report.cluster.entry.id;
    QSet<EntryId> around{id};
    for (const Link *link : report.surroundings.links())
        around.insert(link->entry.id);
    // There may be very many networks, and they are rarely at fault.
    if (std::ranges::any_of(m_findings, [](const Finding &finding) {
            return finding.severity == Severity::Error && finding.cluster.isEmpty();
        })) {
        for (const Network &network : m_networks->networks()) {
            if (report.surroundings.reaches(network))
                around.insert(network.entry.id);
        }
    }

    QList<Finding> result;
    for (const Finding &finding : m_findings) {
        // A waiver can accept a risk, but cannot supply a value that is missing.
        const bool valueMissing = (finding.isWaived() || finding.rule == u"value-unresolved") &&
                                  finding.entry() == id &&
                                  report.cluster.unreadable.contains(finding.subjects.first().place.key);
        const bool concernsIt =
            around.contains(finding.entry()) ||
            std::ranges::any_of(finding.subjects, [id](const Subject &subject) { return subject.place.entry == id; });
        if (valueMissing || (finding.severity == Severity::Error && concernsIt))
            result.append(finding);
    }
    return result;
}

QDate todayInUtc()
{
    return QDateTime::currentDateTimeUtc().date();
}

} // namespace cidrplan
