#include "core/analysis/review/Excerpt.h"

namespace cidrplan {

Excerpt::Excerpt(const Analysis &whole, const ReviewOptions &chosen) : analysis(whole), options(chosen)
{
    constexpr qsizetype largestSmallPlan = 5;
    const auto isShown = [this](EntryId entry) { return options.cluster == EntryId::None || entry == options.cluster; };
    QHash<EntryId, qsizetype> rank;
    for (qsizetype index = 0; index < analysis.findings().size(); ++index) {
        const Finding &finding = analysis.findings()[index];
        bool concernsSheet = analysis.cluster(finding.entry()) == nullptr;
        for (const Subject &subject : finding.subjects) {
            const EntryId entry = subject.place.entry;
            if (analysis.cluster(entry) == nullptr || !isShown(entry))
                continue;
            concernsSheet = true;
            if (finding.severity != Severity::Note && !rank.contains(entry)) {
                rank.insert(entry, troubled.size());
                troubled.append(entry);
            }
        }
        if (concernsSheet)
            findings.append(index);
    }
    for (const auto &report : analysis.clusters()) {
        if (isShown(report->cluster.entry.id))
            clusters.append(report.get());
    }
    isFleet = clusters.size() > largestSmallPlan;
    if (isFleet)
        std::ranges::stable_sort(clusters, {}, [&](const ClusterReport *report) {
            return rank.value(report->cluster.entry.id, troubled.size());
        });
}

QString omissionOf(qsizetype count, QStringView noun)
{
    if (count <= 0)
        return {};
    return compose(u"%1 %2 not shown here; the PDF has them all.", counted(count, u"more "_s + noun.toString()),
                   count == 1 ? u"is"_s : u"are"_s);
}

QString sheetText(const QString &text, qsizetype longest)
{
    if (text.size() <= longest)
        return oneLine(text);
    const qsizetype kept = text[longest].isLowSurrogate() ? longest - 1 : longest;
    return compose(u"%1… (%2 cut)", oneLine(text.first(kept)), counted(text.size() - kept, u"character"));
}

QString sheetName(const QString &name)
{
    return sheetText(name, 120);
}

} // namespace cidrplan
