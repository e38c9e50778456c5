#pragma once

#include "core/formats/Bundle.h"
#include "core/formats/ClusterImport.h"
#include "core/platforms/Cluster.h"

namespace cidrplan {

/// A file's content as the readers get it.
struct Content {
    QString text;
    /// Empty if the text is not YAML.
    std::vector<yaml::Node> documents;
};

/// How one installer's config is recognised, read and written.
struct InstallerFormat {
    QString installer;
    /// "a kubeadm config", for the message that says what was expected.
    QString description;
    bool (*recognises)(const Content &);
    void (*read)(const Content &, ClusterImport &);
    /// Adds the main file, and the steps that start the cluster.
    void (*write)(const Cluster &, Bundle &);
};

const QList<InstallerFormat> &installerFormats();
/// Null if that installer's files cannot be read and written.
const InstallerFormat *findFormat(const QString &installer);

// One file each, under installers/.
InstallerFormat kubeadmFormat();
InstallerFormat canonicalFormat();
InstallerFormat kopsFormat();
InstallerFormat genericFormat();

} // namespace cidrplan
