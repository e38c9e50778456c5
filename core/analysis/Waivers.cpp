#include "core/analysis/Waivers.h"

#include "core/analysis/FieldReader.h"
#include "core/analysis/Rule.h"

namespace cidrplan {
namespace {

struct Waiver {
    const Entry *entry;
    QString rule;
    std::optional<Range> range;

    bool matches(const Finding &finding) const
    {
        const auto allows = [this](Key key, const QStringList &names) {
            return !entry->has(key) || names.contains(entry->text(key));
        };
        return (rule.isEmpty() || rule == finding.rule) && allows(Key::WaiverCluster, {finding.cluster}) &&
               allows(Key::WaiverWith, finding.with) && holdsSpanOf(finding);
    }

    /// A finding that is not an overlap is judged by the first range that it is about.
    bool holdsSpanOf(const Finding &finding) const
    {
        if (!range)
            return true;
        if (!finding.shared.isEmpty())
            return range->contains(finding.shared.first());
        const auto subject =
            std::ranges::find_if(finding.subjects, [](const Subject &each) { return each.range.has_value(); });
        return subject != finding.subjects.end() && range->contains(*subject->range);
    }
};

const QStringList &waivableRules()
{
    static const QStringList ids = [] {
        QStringList all = reservedRuleIds();
        std::ranges::transform(allRules(), std::back_inserter(all), &Rule::id);
        return all;
    }();
    return ids;
}

Finding unused(const Entry &waiver, const QString &why)
{
    const QString what =
        waiver.has(Key::WaiverRule) ? compose(u"The waiver of %1", waiver.text(Key::WaiverRule)) : u"A waiver"_s;
    Finding finding{.rule = u"waiver-unused"_s,
                    .severity = Severity::Warning,
                    .message = what + u' ' + why,
                    .consequence = u"It has no effect."_s,
                    .subjects = {{{waiver.id, Key::WaiverRule}}},
                    .remedies = {Fix{u"Remove the waiver"_s, {{waiver.id, std::nullopt}}}}};
    finding.locateIn(waiver);
    return finding;
}

/// Gives the reason why it waived nothing, or nothing if it did.
QString apply(const Waiver &waiver, QList<Finding> &findings)
{
    bool used = false;
    QStringList refusedBy;
    for (Finding &finding : findings) {
        if (!waiver.matches(finding))
            continue;
        if (!finding.refusedBy.isEmpty()) {
            refusedBy = finding.refusedBy;
            continue;
        }
        used = true;
        if (!finding.isWaived()) {
            finding.severity = Severity::Note;
            finding.waiver = waiver.entry->id;
            finding.waiverReason = waiver.entry->text(Key::WaiverReason);
        }
    }
    if (used || reservedRuleIds().contains(waiver.rule))
        return {};
    return refusedBy.isEmpty() ? u"matches nothing"_s
                               : compose(u"cannot waive what is refused by %1", listed(refusedBy));
}

} // namespace

void applyWaivers(const QList<Entry> &waivers, QDate today, QList<Finding> &findings)
{
    QList<Finding> aboutWaivers;
    for (const Entry &entry : waivers) {
        FieldReader reader(entry, aboutWaivers);
        Waiver waiver{&entry, reader.keyword(Key::WaiverRule, waivableRules()), {}};
        for (const auto &read :
             reader.ranges(Key::WaiverRange, {.notations = {Notation::Cidr, Notation::FirstLast, Notation::Single}}))
            waiver.range = read.parsed.range;
        const std::optional<QDate> until = reader.date(Key::WaiverUntil);
        if (!reader.unreadable().isEmpty())
            continue;
        // A blank waiver, as the window adds one, would otherwise accept everything.
        const bool namesSomething =
            entry.has(Key::WaiverRule) || entry.has(Key::WaiverCluster) || entry.has(Key::WaiverWith) || waiver.range;
        QString idle;
        if (until && *until < today)
            idle = compose(u"expired on %1", until->toString(Qt::ISODate));
        else
            idle = namesSomething ? apply(waiver, findings) : u"names no rule, cluster, party or range"_s;
        if (!idle.isEmpty())
            aboutWaivers.append(unused(entry, idle));
    }
    findings += aboutWaivers;
}

} // namespace cidrplan
