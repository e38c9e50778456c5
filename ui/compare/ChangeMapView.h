#pragma once

#include "ui/compare/ChangeMap.h"

#include <QScrollArea>

namespace cidrplan {

/// Shows a change map as wide as the view, and scrolls where it needs more.
class ChangeMapView : public QScrollArea {
public:
    ChangeMapView();

    void setMap(ChangeMap map);
    const MapLayout &mapLayout() const { return m_layout; }

protected:
    void resizeEvent(QResizeEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void layOutMap();

    std::optional<ChangeMap> m_map;
    MapLayout m_layout;
};

} // namespace cidrplan
