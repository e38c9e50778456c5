#include "core/formats/Merging.h"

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

void mergeInto(Input &into, EntryId id, const Entry &other, QList<Finding> &findings)
{
    static const QList<Key> addUp{Key::LoadBalancers, Key::NodeAddresses, Key::NodePools, Key::ExtraServices};
    for (const Key key : keysOf(EntryKind::Cluster)) {
        const Entry kept = *into.plan.find(id);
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

void absorb(Input &into, const Input &input, const QString &wanted)
{
    Entry entry = input.plan.clusters().first();
    QList<Finding> findings = input.findings;
    const Entry *owner = ownerOf(into, input, wanted);
    if (owner == nullptr && !entry.has(Key::Installer) && !into.plan.clusters().isEmpty())
        throw FileError(entry.file, 0, u"say which cluster this belongs to with --cluster"_s);
    const EntryId id = owner != nullptr ? owner->id : EntryId::None;
    if (owner != nullptr && input.isNamed && owner->name() == unnamedCluster)
        into.plan.set(id, Key::Name, entry.items(Key::Name));
    if (owner != nullptr)
        mergeInto(into, id, entry, findings);
    else
        entry.setText(Key::Name, unusedName(into.plan, EntryKind::Cluster, entry.name()));
    const EntryId merged = owner != nullptr ? id : into.plan.add(entry);
    if (!input.instanceTypes.isEmpty())
        takeInstanceLimits(into.plan, merged, input.instanceTypes);
    for (Finding &finding : findings)
        finding.subjects = {{{merged, Key::Installer}}};
    into.findings += findings;
    for (Finding &finding : into.findings) {
        if (const Entry *cluster = into.plan.find(finding.entry()))
            finding.cluster = cluster->name();
    }
}

void absorbAll(Input &into, const QList<Input> &inputs, const QString &cluster)
{
    for (const Input &input : inputs) {
        if (input.isRegister)
            addRegister(into, input);
    }
    // Installers first, so that the files which only add to a cluster find one.
    for (const bool whole : {true, false}) {
        for (const Input &input : inputs) {
            if (!input.isPlanFile() && !input.isRegister && input.plan.clusters().first().has(Key::Installer) == whole)
                absorb(into, input, cluster);
        }
    }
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
        for (const EntryKind kind : allEntryKinds) {
            const QList<Entry> known = result.plan.entries(kind);
            for (const Entry &entry : input.plan.entries(kind)) {
                if (!known.contains(entry))
                    result.plan.add(entry);
            }
        }
    }
    absorbAll(result, inputs, cluster);
    return result;
}

} // namespace cidrplan
