#include "core/platforms/Registry.h"

namespace cidrplan {
namespace {

const QList<const Installer *> &allInstallers()
{
    static const QList all{&kubeadmInstaller(),   &canonicalInstaller(), &kopsInstaller(),      &k3sInstaller(),
                           &rke2Installer(),      &k0sInstaller(),       &talosInstaller(),     &kindInstaller(),
                           &kubesprayInstaller(), &microk8sInstaller(),  &openshiftInstaller(), &clusterApiInstaller(),
                           &eksInstaller(),       &gkeInstaller(),       &aksInstaller(),       &genericInstaller()};
    return all;
}

const QList<const Cni *> &allCnis()
{
    static const QList all{&calicoCni(),     &ciliumCni(),      &flannelCni(),      &canalCni(),     &weaveCni(),
                           &kubeRouterCni(), &antreaCni(),      &kindnetCni(),      &ovnCni(),       &kubenetCni(),
                           &awsVpcCni(),     &azureSubnetCni(), &azureOverlayCni(), &gkeNativeCni(), &otherCni()};
    return all;
}

template <typename Platform>
QStringList idsOf(const QList<const Platform *> &platforms)
{
    QStringList ids;
    for (const Platform *platform : platforms)
        ids.append(platform->facts.id);
    return ids;
}

} // namespace

const Installer *findInstaller(const QString &id)
{
    return allInstallers().value(choicesOf(Key::Installer).indexOf(id));
}

const Cni *findCni(const QString &id)
{
    return allCnis().value(choicesOf(Key::Cni).indexOf(id));
}

QStringList choicesOf(Key key)
{
    static const QStringList installers = idsOf(allInstallers());
    static const QStringList cnis = idsOf(allCnis());
    if (key == Key::Installer)
        return installers;
    return key == Key::Cni ? cnis : keyInfo(key).choices;
}

} // namespace cidrplan
