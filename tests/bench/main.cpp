#include "core/formats/PlanFile.h"
#include "ui/window/MainWindow.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTemporaryDir>
#include <QTest>

#include <cstdio>
#include <random>

namespace cidrplan {
namespace {

constexpr double frameMilliseconds = 1000.0 / 60;

struct Timing {
    double median;
    double slowest;
};

/// `slowest` is the 99th percentile.
template <typename Work>
Timing measure(int rounds, const Work &work)
{
    std::vector<double> times;
    for (int round = 0; round < rounds; ++round) {
        QElapsedTimer timer;
        timer.start();
        work(round);
        times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    return {times[times.size() / 2], times[times.size() * 99 / 100]};
}

void report(const char *what, Timing timing)
{
    std::printf("%-46s median %8.2f ms   99th percentile %8.2f ms\n", what, timing.median, timing.slowest);
}

bool judge(const char *what, double value, double limit)
{
    std::printf("  %s: %.2f (target: at most %.2f) %s\n", what, value, limit, value <= limit ? "ok" : "MISSED");
    return value <= limit;
}

/// Nine in ten of the ranges are networks, in no order; the rest are one cluster's subnets. One in a hundred clashes.
Plan planWithRanges(int count)
{
    std::vector<int> positions(count);
    std::iota(positions.begin(), positions.end(), 0);
    std::seed_seq seed{count};
    std::shuffle(positions.begin(), positions.end(), std::mt19937(seed));
    Plan plan;
    Items subnets;
    for (int index = 0; index < count; ++index) {
        const QString range =
            toText(Range::prefix(knownRange("10.0.0.0/8").first + Uint128{16} * positions[index], 28));
        if (index % 10 == 0) {
            subnets.append({range});
            continue;
        }
        Entry network;
        network.kind = EntryKind::Network;
        network.setText(Key::Name, QString::number(index));
        network.setText(Key::Use, index % 100 == 1 ? "host" : "used");
        network.setText(Key::Ranges, index % 100 == 1 ? subnets.last().text : range);
        plan.add(network);
    }
    Entry cluster;
    cluster.setText(Key::Name, "main");
    cluster.setText(Key::Pods, "10.244.0.0/16");
    cluster.set(Key::Nodes, subnets);
    plan.add(cluster);
    return plan;
}

bool benchOverlapCheck()
{
    const auto timeFor = [](int count, const char *what) {
        const Plan plan = planWithRanges(count);
        const Timing timing = measure(9, [&](int) {
            if (Analysis(plan, todayInUtc()).tally().errors != count / 100)
                qFatal("the planted clashes were not found");
        });
        report(what, timing);
        return timing.median;
    };
    const double small = timeFor(10'000, "Check of 10,000 ranges");
    return judge("ten times the ranges cost, as a ratio", timeFor(100'000, "Check of 100,000 ranges") / small, 20);
}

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

} // namespace
} // namespace cidrplan

int main(int argc, char **argv)
{
    const QTemporaryDir home;
    for (const char *variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().toUtf8());
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext &, const QString &message) {
        if (type == QtFatalMsg)
            std::puts(qPrintable(message));
    });
    const QApplication application(argc, argv);
    cidrplan::applyTheme(cidrplan::ThemeChoice::Light);
    const bool checkMet = cidrplan::benchOverlapCheck();
    return cidrplan::benchWindow() && checkMet ? 0 : 1;
}
