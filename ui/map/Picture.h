#pragma once

#include "core/analysis/Analysis.h"
#include "ui/common/Theme.h"

#include <QImage>

namespace cidrplan {

/// The map and the findings as one image, at twice their size in the window. With a cluster, the others are left out.
/// A plan that is too large for one image is cut, and the image says so.
QImage renderPicture(const Analysis &analysis, const Theme &theme, EntryId onlyCluster = EntryId::None);

} // namespace cidrplan
