#pragma once

#include "core/platforms/Cni.h"

namespace cidrplan {

/// Every choice of the `installer` key has one. Null for any other word.
const Installer *findInstaller(const QString &id);
/// Every choice of the `cni` key has one. Null for any other word.
const Cni *findCni(const QString &id);

// Each is defined in its own file, under installers/ or cnis/.
const Installer &kubeadmInstaller();
const Installer &canonicalInstaller();
const Installer &kopsInstaller();
const Installer &genericInstaller();
const Cni &calicoCni();
const Cni &ciliumCni();
const Cni &flannelCni();
const Cni &weaveCni();
const Cni &kubenetCni();

} // namespace cidrplan
