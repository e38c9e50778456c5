#include "core/formats/ChangeSides.h"

#include "core/analysis/Resolve.h"
#include "core/formats/Export.h"
#include "core/formats/Merging.h"
#include "core/platforms/Cni.h"

namespace cidrplan {
namespace {

Input settled(const Input &input)
{
    return input.isPlanFile() ? input : combined({input}).first();
}

Cluster resolved(const Entry &entry)
{
    QList<Finding> ignored;
    return resolveCluster(entry, ignored);
}

const Entry *clusterNamed(const Plan &plan, const QString &name)
{
    const auto found = std::ranges::find(plan.clusters(), name, &Entry::name);
    return found != plan.clusters().end() ? &*found : nullptr;
}

const Entry &counterpart(const Plan &plan, const Entry &config, const QString &wanted)
{
    if (const Entry *named = clusterNamed(plan, wanted.isEmpty() ? config.name() : wanted))
        return *named;
    if (wanted.isEmpty() && plan.clusters().size() == 1)
        return plan.clusters().first();
    QStringList names;
    for (const Entry &cluster : plan.clusters())
        names.append(excerpt(cluster.name()));
    const QString problem = wanted.isEmpty() ? u"say which cluster this is with --cluster"_s
                                             : compose(u"there is no cluster %1", excerpt(wanted));
    throw FileError(config.file, 0,
                    names.isEmpty() ? u"the other side has no cluster to compare this with"_s
                                    : compose(u"%1; the plan has %2", problem, listed(names, 12)));
}

/// The keys that an installer's config settles even by leaving them out: its default then applies.
QList<Key> settledKeys(const Entry &config, const Entry &planned)
{
    if (!config.has(Key::Installer) || config.observed)
        return {};
    QList<Key> keys{Key::Pods,     Key::Services,  Key::PodParent, Key::IpFamily,
                    Key::NodeMask, Key::NodeMask4, Key::NodeMask6};
    Plan alone;
    alone.add(planned);
    const Analysis analysis(alone, todayInUtc());
    const Export written = exportCluster(analysis, *analysis.clusters().first());
    const QList<Key> elsewhere = written.bundle ? written.bundle->notInMainFile : QList<Key>();
    keys.removeIf([&](Key key) {
        return elsewhere.contains(key == Key::NodeMask || key == Key::NodeMask6 ? Key::NodeMask4 : key);
    });
    if (resolved(config).cni->facts.modelled)
        keys.append(Key::Cni);
    return keys;
}

/// Whether the config has the last word on that key.
bool speaksOf(const Entry &config, const Entry &planned, Key key)
{
    const auto hasAny = [&](const QList<Key> &keys) {
        return keys.contains(key) && std::ranges::any_of(keys, [&](Key each) { return config.has(each); });
    };
    if (hasAny({Key::NodeMask, Key::NodeMask4, Key::NodeMask6}) || hasAny({Key::CniMask, Key::CniMask4, Key::CniMask6}))
        return true;
    if (key == Key::Name || !config.has(key))
        return false;
    // An installer that says only "not mine" agrees with any CNI, and one node's file says nothing of the others.
    if (key == Key::Cni)
        return resolved(config).cni->facts.modelled;
    return key != Key::NodeAddresses || !textsOf(planned.items(key)).contains(config.text(key));
}

/// The plan as the config would have it.
Input putInto(const Input &plan, const Input &config, const QString &wanted, DiffOptions &options)
{
    const Entry &read = config.plan.clusters().first();
    const Entry &planned = counterpart(plan.plan, read, wanted);
    QList<Key> own = settledKeys(read, planned);
    // A DNS address goes with its service range.
    if (own.contains(Key::Services) &&
        resolved(read).commaList(Key::Services) != resolved(planned).commaList(Key::Services))
        own.append(Key::DnsAddresses);
    Input result{plan.plan, config.findings};
    for (const Key key : keysOf(EntryKind::Cluster)) {
        if (own.contains(key) || speaksOf(read, planned, key)) {
            Items items = read.items(key);
            for (Item &item : items)
                item.file = read.file;
            result.plan.set(planned.id, key, items);
        } else if (planned.has(key) && !read.has(key) && key != Key::Running && key != Key::Notes &&
                   key != Key::Labels) {
            options.notCompared.append(keyInfo(key).path);
        }
    }
    if (read.observed)
        result.plan.observe(planned.id, read.observed);
    for (Finding &finding : result.findings) {
        finding.cluster = planned.name();
        finding.subjects = {{{planned.id, Key::Installer}}};
    }
    return result;
}

/// A config that gives no name or version does not contradict one that does.
void lendIdentity(const Input &from, Input &into, bool isNamed)
{
    const Entry entry = into.plan.clusters().first();
    for (const Key key : {Key::Name, Key::Version, Key::InstallerVersion}) {
        if (key == Key::Name ? !isNamed : !entry.has(key))
            into.plan.set(entry.id, key, from.plan.clusters().first().items(key));
    }
}

} // namespace

bool isConfig(const Input &input)
{
    return !input.isPlanFile() && !input.isRegister && input.plan.clusters().size() == 1;
}

PlanDiff ChangeSides::diff(QDate today) const
{
    return {Analysis(before.plan, today, before.findings), Analysis(after.plan, today, after.findings), options};
}

ChangeSides changeSides(const Input &before, const Input &after, const QString &cluster, bool isNew)
{
    ChangeSides sides{settled(before), settled(after)};
    sides.options.assumeRunning = !isNew && (isConfig(before) || isConfig(after));
    if (isConfig(before) && isConfig(after)) {
        sides.options.isOneCluster = true;
        lendIdentity(sides.after, sides.before, before.isNamed);
        lendIdentity(sides.before, sides.after, after.isNamed);
    } else if (isConfig(before)) {
        sides.before = putInto(sides.after, sides.before, cluster, sides.options);
    } else if (isConfig(after)) {
        sides.after = putInto(sides.before, sides.after, cluster, sides.options);
    } else if (!cluster.isEmpty()) {
        if (clusterNamed(sides.before.plan, cluster) == nullptr && clusterNamed(sides.after.plan, cluster) == nullptr)
            throw FileError(sides.after.plan.clusters().value(0).file, 0,
                            compose(u"neither side has a cluster %1", excerpt(cluster)));
        sides.options.cluster = cluster;
    }
    return sides;
}

ChangeSides changeSidesWithPlan(const Input &before, const Plan &after, const QString &cluster)
{
    ChangeSides sides{settled(before), {after}};
    if (isConfig(before)) {
        sides.options.assumeRunning = true;
        sides.before = putInto(sides.after, sides.before, cluster, sides.options);
    }
    return sides;
}

} // namespace cidrplan
