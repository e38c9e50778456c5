#include "core/formats/InstallerFormat.h"

namespace cidrplan {

const QList<InstallerFormat> &installerFormats()
{
    // Plain flags come last, because the other formats can hold flags too.
    static const QList<InstallerFormat> formats{kubeadmFormat(), kopsFormat(), canonicalFormat(), genericFormat()};
    return formats;
}

const InstallerFormat *findFormat(const QString &installer)
{
    const auto format = std::ranges::find(installerFormats(), installer, &InstallerFormat::installer);
    return format != installerFormats().end() ? &*format : nullptr;
}

} // namespace cidrplan
