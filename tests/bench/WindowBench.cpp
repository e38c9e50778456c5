#include "core/formats/PlanFile.h"
#include "tests/bench/Bench.h"
#include "ui/window/MainWindow.h"

#include <QTest>

namespace cidrplan {
namespace {

Plan planWithClusters(int count)
{
    QString text = "apiVersion: cidrplan/v1\nnetworks: [{name: VPN, ranges: [10.40.0.0/16]}]\nclusters:\n";
    for (int index = 0; index < count; ++index) {
        text += QString("- {name: c%1, cni: flannel, nodes: 10.20.%1.0/24, pods: 10.%2.0.0/16, services: 10.96.0.0/20, "
                        "needs: {nodes: 50}}\n")
                    .arg(index)
                    .arg(128 + index);
    }
    return readPlan({text}, {});
}

/// Lets the layouts, the charts and the painting all catch up.
void repaint()
{
    for (int pass = 0; pass < 3; ++pass)
        QCoreApplication::processEvents();
}

/// Each keystroke gives a whole range, and makes a clash appear or go.
Timing timeKeystrokes(MainWindow &window)
{
    auto *pods = window.findChild<QLineEdit *>("pods");
    pods->setFocus();
    pods->selectAll();
    QTest::keyClicks(pods, "10.97.0.0/16");
    return measure(400, [&](int round) {
        pods->setSelection(4, 1);
        QTest::keyClick(pods, round % 2 == 0 ? '6' : '7');
        repaint();
        if (window.document().analysis().tally().errors != 1 - round % 2)
            qFatal("the keystroke was not analysed");
    });
}

/// Each step takes the pods onto the services or off them.
Timing timeDragSteps(MainWindow &window)
{
    MapWidget &map = window.workspace().map().map();
    const EntryId cluster = window.document().plan().clusters().first().id;
    const QPoint pods = map.mapLayout().barOf({cluster, Key::Pods})->box.center().toPoint();
    const std::array stops{map.mapLayout().barOf({cluster, Key::Services})->box.center().toPoint(),
                           pods + QPoint(200, 0)};
    QTest::mousePress(map.viewport(), Qt::LeftButton, {}, pods);
    const Timing timing = measure(400, [&](int round) {
        QTest::mouseMove(map.viewport(), stops.at(round % 2));
        repaint();
        if (window.document().analysis().tally().errors != 1 - round % 2)
            qFatal("the drag step was not analysed");
    });
    QTest::mouseRelease(map.viewport(), Qt::LeftButton);
    return timing;
}

bool benchWindow()
{
    MainWindow window;
    window.resize(1440, 900);
    window.show();
    if (!QTest::qWaitForWindowActive(&window))
        return false;
    window.document().reset({planWithClusters(1)});
    const Timing one = timeKeystrokes(window);
    report("Keystroke to repaint, 1 cluster", one);
    bool met = judge("its 99th percentile, in 60 Hz frames", one.slowest / frameMilliseconds, 1);

    window.document().reset({planWithClusters(30)});
    const Timing keys = timeKeystrokes(window);
    report("Keystroke to repaint, 30 clusters", keys);
    const Timing drag = timeDragSteps(window);
    report("Drag step to repaint, 30 clusters", drag);
    met = judge("a drag step against a keystroke, as a ratio", drag.median / keys.median, 2) && met;
    return judge("its 99th percentile, in 60 Hz frames", drag.slowest / frameMilliseconds, 1) && met;
}

const bool registered = registerBench("window", benchWindow);

} // namespace
} // namespace cidrplan
