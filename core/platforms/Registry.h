#pragma once

#include "core/platforms/Cni.h"

namespace cidrplan {

/// Null for a word that names none.
const Installer *findInstaller(const QString &id);
const Cni *findCni(const QString &id);

/// The keywords that a key takes; empty if it takes other values.
QStringList choicesOf(Key key);

// Each is defined in its own file, under installers/ or cnis/.
const Installer &kubeadmInstaller();
const Installer &canonicalInstaller();
const Installer &kopsInstaller();
const Installer &k3sInstaller();
const Installer &rke2Installer();
const Installer &k0sInstaller();
const Installer &talosInstaller();
const Installer &kindInstaller();
const Installer &kubesprayInstaller();
const Installer &microk8sInstaller();
const Installer &openshiftInstaller();
const Installer &clusterApiInstaller();
const Installer &eksInstaller();
const Installer &gkeInstaller();
const Installer &aksInstaller();
const Installer &genericInstaller();

const Cni &calicoCni();
const Cni &ciliumCni();
const Cni &flannelCni();
const Cni &canalCni();
const Cni &weaveCni();
const Cni &kubeRouterCni();
const Cni &antreaCni();
const Cni &kindnetCni();
const Cni &ovnCni();
const Cni &kubenetCni();
const Cni &awsVpcCni();
const Cni &azureSubnetCni();
const Cni &azureOverlayCni();
const Cni &gkeNativeCni();
const Cni &otherCni();

} // namespace cidrplan
