#pragma once

#include "ui/common/Theme.h"
#include "ui/map/MapLayout.h"

namespace cidrplan {

/// What stands out in the window; a picture has none of it.
struct MapEmphasis {
    QList<Place> selected = {};
    /// The number of the selected finding.
    int finding = 0;
    /// What the search box holds.
    std::optional<Range> sought = {};
};

/// Paints the part of the map that lies in `exposed`. The same call serves the window and pictures.
void paintMap(QPainter &painter, const MapLayout &layout, const Theme &theme, const QRectF &exposed,
              const MapEmphasis &emphasis = {});

struct LegendItem {
    QString text;
    QColor colour;
    enum Look : std::uint8_t { Solid, Dashed, Hollow, Hatched } look = Solid;

    bool operator==(const LegendItem &) const = default;
};

/// Only for what the model has.
QList<LegendItem> legendOf(const MapModel &model, const Theme &theme);
/// Wraps at `width`, and gives the height that it takes. Without a painter it only measures.
double paintLegend(QPainter *painter, const QList<LegendItem> &items, const Theme &theme, double width);

} // namespace cidrplan
