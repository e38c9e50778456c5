#pragma once

#include "ui/map/ElasticAxis.h"
#include "ui/map/MapModel.h"

#include <QFont>
#include <QRectF>

namespace cidrplan {

/// Where everything on the map goes. The painter, hit-testing and the tests all read this.
struct MapLayout {
    enum class TextStyle : std::uint8_t { Heading, Caption, Tick, Label };

    struct Text {
        QRectF box;
        QString text;
        TextStyle style = TextStyle::Label;
    };

    struct Bar {
        MapBar source;
        /// Not clipped to the plot.
        QRectF box;
        /// The index of its first line in `texts`, and how many it has; none if the bar is out of view.
        qsizetype firstText = 0;
        qsizetype textCount = 0;
        bool labelInside = false;
    };

    struct Band {
        MapMark mark;
        QRectF box;
        /// The parts that lie on the two bars.
        std::array<QRectF, 2> ends;
    };

    struct Badge {
        QRectF box;
        int number;
        Severity severity;
    };

    /// One family's axis and lanes.
    struct Section {
        ElasticAxis axis;
        double top;
        double axisY;
        double bottom;
    };

    double plotLeft = 0;
    double plotRight = 0;
    double width = 0;
    double height = 0;
    QList<Section> sections;
    QList<Bar> bars;
    QList<Band> bands;
    QList<Badge> badges;
    QList<Text> texts;
    /// The y of each line between groups.
    QList<double> dividers;
    /// The top of each cluster's first group.
    QHash<EntryId, double> groupTops;

    static QFont fontOf(TextStyle style);

    /// Null if there is none. A bar's label counts as the bar.
    const Bar *barAt(QPointF point) const;
    const Bar *barOf(Place place) const;
    const Section *sectionAt(double y) const;
};

/// The axes of a model before any zoom: one for each family that it has.
QList<ElasticAxis> axesFor(const MapModel &model, double width);
/// The narrowest map on which those axes fit without panning.
double widthFor(const QList<ElasticAxis> &axes);

MapLayout layOut(const MapModel &model, const QList<ElasticAxis> &axes, double width);

} // namespace cidrplan
