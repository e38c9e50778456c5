#include "core/formats/Merging.h"

#include "core/analysis/Guesses.h"
#include "core/analysis/Observations.h"
#include "core/analysis/Resolve.h"
#include "core/formats/registers/Register.h"
#include "core/plan/Values.h"
#include "core/plan/Wording.h"

namespace cidrplan {
namespace {

bool meanTheSame(Key key, const Items &left, const Items &right)
{
    return std::ranges::equal(left, right, [key](const Item &one, const Item &other) {
        if (const std::optional<Range> range = rangeIn(one.text))
            return range == rangeIn(other.text);
        return key == Key::Name || one.text.compare(other.text, Qt::CaseInsensitive) == 0;
    });
}

Finding disagreement(const Entry &kept, const Entry &other, Key key)
{
    const auto describe = [key](const Entry &entry) {
        return compose(u"%1 at %2:%3", excerpt(textsOf(entry.items(key)).join(u',')), entry.fileOf(key),
                       QString::number(entry.lineOf(key)));
    };
    return {.rule = u"sources-disagree"_s,
            .severity = Severity::Warning,
            .message = compose(u"%1 is %2, but %3", keyInfo(key).path, describe(other), describe(kept)),
            .consequence = compose(u"The checks use the one in %1.", kept.fileOf(key)),
            .file = other.fileOf(key),
            .line = other.lineOf(key)};
}

/// Gives the node pools the limits that a listing has for their instance types.
void takeInstanceLimits(Plan &plan, EntryId id, const Items &listing)
{
    const Entry entry = *plan.find(id);
    const auto limitsOf = [&](const QString &type) {
        return listing.value(std::ranges::find(listing, type, &Item::text) - listing.begin()).details;
    };
    const QMap<QString, QString> common = limitsOf(entry.text(Key::InstanceType));
    for (const Key key : common.isEmpty() ? QList<Key>() : QList{Key::Enis, Key::AddressesPerEni, Key::Vcpus})
        plan.set(id, key, itemsFromText(key, common.value(keyInfo(key).path.section(u'.', -1)), {}));
    Items pools = entry.items(Key::NodePools);
    for (Item &pool : pools)
        pool.details.insert(limitsOf(pool.details.value(u"instanceType"_s)));
    plan.set(id, Key::NodePools, pools);
}

/// The default that a cluster has for a range which `kubectl` output shows, as if it were typed.
Entry withDefaultRanges(Entry entry, Key key)
{
    QList<Finding> ignored;
    if ((key == Key::Pods || key == Key::Services) && !entry.has(key))
        entry.set(key, splitItems(resolveCluster(entry, ignored).commaList(key), Shape::Ranges));
    return entry;
}

/// Whether `kubectl` output has nothing to add: a name and a patch version say nothing about addresses.
bool outranksOutput(const Entry &kept, Key key)
{
    return key == Key::Name || (key == Key::Version && kept.has(key)) ||
           (key == Key::NodeMask && (kept.has(Key::NodeMask4) || kept.has(Key::NodeMask6)));
}

void addObservations(Plan &plan, EntryId id, const std::shared_ptr<const Observations> &later)
{
    const Entry entry = *plan.find(id);
    plan.set(id, Key::Running, {{u"true"_s}});
    if (!entry.observed) {
        plan.observe(id, later);
        return;
    }
    // Guesses give way to whatever the new output shows, and are then made afresh.
    for (const Key key : entry.observed->guesses.keys()) {
        if (isGuessed(entry, key))
            plan.set(id, key, {});
    }
    const auto all = std::make_shared<Observations>(*entry.observed);
    all->update(*later);
    plan.observe(id, all);
}

/// `isDeclared` if a plan or a config describes the cluster, so that its defaults count as said.
void mergeInto(Input &into, EntryId id, const Entry &other, bool isDeclared, QList<Finding> &findings)
{
    static const QList<Key> addUp{Key::LoadBalancers, Key::NodeAddresses, Key::NodePools, Key::ExtraServices};
    if (other.observed)
        addObservations(into.plan, id, other.observed);
    for (const Key key : keysOf(EntryKind::Cluster)) {
        Entry kept = *into.plan.find(id);
        if (other.observed && outranksOutput(kept, key))
            continue;
        if (other.observed && other.has(key) && isDeclared)
            kept = withDefaultRanges(kept, key);
        Items items = other.items(key);
        for (Item &item : items)
            item.file = other.file;
        // An installer that says only "not mine" yields to a CNI's own file.
        const bool open = !kept.has(key) || (key == Key::Cni && kept.text(key) == u"other");
        if (items.isEmpty() || (key == Key::Cni && !open && items.first().text == u"other"))
            continue;
        if (open) {
            into.plan.set(id, key, items);
        } else if (addUp.contains(key)) {
            items.removeIf([&](const Item &item) { return textsOf(kept.items(key)).contains(item.text); });
            into.plan.set(id, key, kept.items(key) + items);
        } else if (!meanTheSame(key, kept.items(key), items)) {
            findings.append(disagreement(kept, other, key));
        }
    }
}

/// The name in a cluster's own ConfigMap is often only the installer's default, so it need not match.
const Entry *ownerOfOutput(const Input &into, const Input &input, const QString &wanted)
{
    const QList<Entry> &clusters = into.plan.clusters();
    const QString name = wanted.isEmpty() && input.isNamed ? input.plan.clusters().first().name() : wanted;
    if (const auto named = std::ranges::find(clusters, name, &Entry::name); named != clusters.end())
        return &*named;
    QList<const Entry *> candidates;
    for (const Entry &cluster : clusters) {
        if (!into.isPlanFile() || clusters.size() == 1 || into.plan.source->plan.find(cluster.id) == nullptr)
            candidates.append(&cluster);
    }
    return wanted.isEmpty() && candidates.size() == 1 ? candidates.first() : nullptr;
}

/// The cluster that a config or a part of one describes, if the plan has it already.
const Entry *ownerOf(const Input &into, const Input &input, const QString &wanted)
{
    const Entry &entry = input.plan.clusters().first();
    const QList<Entry> &clusters = into.plan.clusters();
    const QString name = wanted.isEmpty() && input.isNamed ? entry.name() : wanted;
    const auto installerOf = [](const Entry &each) {
        return each.has(Key::Installer) ? each.text(Key::Installer).toLower() : u"kubeadm"_s;
    };
    for (const Entry &cluster : clusters) {
        const bool fromConfig = !into.isPlanFile() || into.plan.source->plan.find(cluster.id) == nullptr;
        if (!entry.has(Key::Installer) &&
            (name.isEmpty() ? fromConfig || clusters.size() == 1 : cluster.name() == name))
            return &cluster;
        const bool unnamed = fromConfig && (name.isEmpty() || cluster.name() == unnamedCluster);
        if (installerOf(cluster) == entry.text(Key::Installer) && (unnamed || cluster.name() == name))
            return &cluster;
    }
    return nullptr;
}

/// `undeclared` are the clusters that nothing but `kubectl` output describes.
void absorb(Input &into, const Input &input, const QString &wanted, QSet<EntryId> &undeclared)
{
    Entry entry = input.plan.clusters().first();
    QList<Finding> findings = input.findings;
    const Entry *owner = entry.observed ? ownerOfOutput(into, input, wanted) : ownerOf(into, input, wanted);
    if (owner == nullptr && !entry.has(Key::Installer) && !into.plan.clusters().isEmpty())
        throw FileError(entry.file, 0, u"say which cluster this belongs to with --cluster"_s);
    EntryId id = EntryId::None;
    if (owner != nullptr) {
        id = owner->id;
        const bool ofAddOnsAlone =
            !into.isPlanFile() && !owner->has(Key::Installer) && !owner->has(Key::Pods) && !owner->has(Key::Services);
        if (entry.observed && (ofAddOnsAlone || isGuessed(*owner, Key::Installer)))
            undeclared.insert(id);
        if (input.isNamed && owner->name() == unnamedCluster && (!entry.observed || undeclared.contains(id)))
            into.plan.set(id, Key::Name, entry.items(Key::Name));
        mergeInto(into, id, entry, !undeclared.contains(id), findings);
    } else {
        entry.setText(Key::Name, unusedName(into.plan, EntryKind::Cluster, entry.name()));
        id = into.plan.add(entry);
        if (entry.observed)
            undeclared.insert(id);
    }
    if (!input.instanceTypes.isEmpty())
        takeInstanceLimits(into.plan, id, input.instanceTypes);
    for (Finding &finding : findings)
        finding.subjects = {{{id, Key::Installer}}};
    into.findings += findings;
    const QString name = into.plan.find(id)->name();
    for (Finding &finding : into.findings) {
        if (finding.entry() == id)
            finding.cluster = name;
    }
}

/// Installers first, so that the files which only add to a cluster find one; and what is declared before what is seen.
int turnOf(const Entry &cluster)
{
    if (cluster.has(Key::Installer))
        return 0;
    return cluster.observed ? 2 : 1;
}

std::size_t hashOf(const Entry &entry)
{
    std::size_t hash = 0;
    for (const Key key : keysOf(entry.kind)) {
        for (const Item &item : entry.items(key))
            hash = qHash(item.text, hash);
    }
    return hash;
}

void addUnknownEntries(Plan &plan, const QList<Entry> &entries)
{
    if (entries.isEmpty())
        return;
    const QList<Entry> known = plan.entries(entries.first().kind);
    QMultiHash<std::size_t, const Entry *> byHash;
    for (const Entry &entry : known)
        byHash.insert(hashOf(entry), &entry);
    for (const Entry &entry : entries) {
        const auto [first, last] = std::as_const(byHash).equal_range(hashOf(entry));
        if (std::none_of(first, last, [&](const Entry *other) { return *other == entry; }))
            plan.add(entry);
    }
}

void absorbAll(Input &into, const QList<Input> &inputs, const QString &cluster)
{
    for (const Input &input : inputs) {
        if (input.isRegister)
            addRegister(into, input);
    }
    QList<const Input *> parts;
    for (const Input &input : inputs) {
        if (!input.isPlanFile() && !input.isRegister)
            parts.append(&input);
    }
    std::ranges::stable_sort(parts, {}, [](const Input *input) { return turnOf(input->plan.clusters().first()); });
    QSet<EntryId> undeclared;
    for (const Input *input : std::as_const(parts))
        absorb(into, *input, cluster, undeclared);
    for (const EntryId id : std::as_const(undeclared))
        guessFromObservations(into.plan, id);
    for (const Input &input : inputs) {
        if (input.isRegister)
            holdRecordedRanges(into.plan, input);
    }
}

} // namespace

QList<Input> combined(const QList<Input> &inputs, const QString &cluster)
{
    QList<Input> result;
    std::ranges::copy_if(inputs, std::back_inserter(result), &Input::isPlanFile);
    if (result.size() != 1 && result.size() < inputs.size())
        result.append(Input());
    absorbAll(result.last(), inputs, cluster);
    return result;
}

Input addedTo(const Plan &plan, const QList<Input> &inputs, const QString &cluster)
{
    Input result{plan};
    absorbAll(result, inputs, cluster);
    return result;
}

Input mergedIntoOne(const QList<Input> &inputs, const QString &cluster)
{
    Input result;
    for (const Input &input : inputs) {
        if (!input.isPlanFile())
            continue;
        if (!result.isPlanFile()) {
            result = input;
            continue;
        }
        for (const EntryKind kind : allEntryKinds)
            addUnknownEntries(result.plan, input.plan.entries(kind));
    }
    absorbAll(result, inputs, cluster);
    return result;
}

} // namespace cidrplan
