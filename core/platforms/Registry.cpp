#include "core/platforms/Registry.h"

#include <deque>

namespace cidrplan {
namespace {

template <typename Platform>
const Platform *findIn(const QList<const Platform *> &platforms, const QString &id)
{
    const auto found = std::ranges::find(platforms, id, [](const Platform *platform) { return platform->facts.id; });
    return found != platforms.end() ? *found : nullptr;
}

QList<const Installer *> allInstallers()
{
    QList<const Installer *> all{&kubeadmInstaller(), &canonicalInstaller(), &kopsInstaller(), &genericInstaller()};
    static std::deque<Installer> namedOnly;
    for (const QString &id : keyInfo(Key::Installer).choices) {
        if (findIn(all, id) == nullptr)
            all.append(&namedOnly.emplace_back(
                Installer::Facts{.id = id, .title = id, .checksRanges = false, .modelled = false}));
    }
    return all;
}

/// With only its name to go by, a CNI is trusted to work with any allocator.
Cni::Facts namedOnlyCni(const QString &id)
{
    using enum Allocator;
    static const QMap<QString, Allocator> habits{{u"aws-vpc"_s, Subnet},
                                                 {u"azure-subnet"_s, Subnet},
                                                 {u"gke-native"_s, Cloud},
                                                 {u"azure-overlay"_s, Cni},
                                                 {u"ovn-kubernetes"_s, Cni}};
    return {.id = id,
            .title = id == u"other" ? u"Other CNI"_s : id,
            .allocators = {habits.value(id, Kubernetes), Kubernetes, Cni, Cloud, Subnet},
            .modelled = false};
}

QList<const Cni *> allCnis()
{
    QList<const Cni *> all{&calicoCni(), &ciliumCni(), &flannelCni(), &weaveCni(), &kubenetCni()};
    static std::deque<Cni> namedOnly;
    for (const QString &id : keyInfo(Key::Cni).choices) {
        if (findIn(all, id) == nullptr)
            all.append(&namedOnly.emplace_back(namedOnlyCni(id)));
    }
    return all;
}

} // namespace

const Installer *findInstaller(const QString &id)
{
    static const QList<const Installer *> all = allInstallers();
    return findIn(all, id);
}

const Cni *findCni(const QString &id)
{
    static const QList<const Cni *> all = allCnis();
    return findIn(all, id);
}

} // namespace cidrplan
