#include "core/platforms/Cloud.h"

namespace cidrplan {

const Cloud *findCloud(const QString &provider)
{
    // From each provider's VPC documentation; the lengths are for IPv4.
    static const QList<Cloud> clouds{
        {u"aws"_s, u"AWS"_s, {u"amazon"_s}, 4, 1, {16, 28}, {16, 28}},
        {u"azure"_s, u"Azure"_s, {}, 4, 1, {0, 29}},
        {.id = u"gce"_s,
         .title = u"Google Cloud"_s,
         .otherNames = {u"gcp"_s, u"google"_s},
         .keptAtStart = 2,
         .keptAtEnd = 2,
         .subnetLengths = {0, 29},
         .allowed = {knownRange("192.0.0.0/24"), knownRange("192.0.2.0/24"), knownRange("198.51.100.0/24"),
                     knownRange("203.0.113.0/24"), knownRange("192.88.99.0/24"), knownRange("198.18.0.0/15"),
                     knownRange("240.0.0.0/4")},
         .hasCloudAllocator = true},
    };
    const QString name = provider.toLower();
    const auto cloud = std::ranges::find_if(
        clouds, [&](const Cloud &candidate) { return candidate.id == name || candidate.otherNames.contains(name); });
    return cloud != clouds.end() ? &*cloud : nullptr;
}

} // namespace cidrplan
