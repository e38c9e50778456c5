#include "core/platforms/Installer.h"

namespace cidrplan {

bool Installer::cutsNodeBlocks(const Cluster &cluster) const
{
    return cluster.allocator == Allocator::Kubernetes && !cluster.nodeBlocksOff;
}

std::optional<Address> Installer::dnsAddress(const Cluster &cluster) const
{
    const EffectiveRange *services = cluster.first(Key::Services);
    if (services == nullptr || !facts.modelled || services->range.hostBits() < 3)
        return std::nullopt;
    return services->range.first + 10;
}

QStringList Installer::refusal(const Cluster &cluster, Guard guard) const
{
    return limits(cluster).guards.contains(guard) ? QStringList{facts.id} : QStringList();
}

Finding ignoredValue(const Cluster &cluster, Key key, const QString &reason)
{
    const QString &path = keyInfo(key).path;
    return {.rule = u"value-ignored"_s,
            .severity = Severity::Note,
            .message = compose(u"The value of %1 has no effect", path),
            .consequence = reason,
            .subjects = {{cluster.place(key)}},
            .remedies = {settingFix(compose(u"Remove %1", path), cluster.entry.id, key, {})}};
}

} // namespace cidrplan
