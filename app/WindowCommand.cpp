#include "app/Command.h"
#include "ui/window/Commands.h"
#include "ui/window/MainWindow.h"

#include <QApplication>
#include <QFileInfo>

#include <deque>

namespace cidrplan {

int runWindow(int argc, char **argv)
{
    const QApplication application(argc, argv);
    applyTheme(rememberedTheme());
    QStringList paths = QApplication::arguments().sliced(1);
    std::deque<MainWindow> windows(1);
    windows.front().show();
    QTimer::singleShot(0, &windows.front(), [&] {
        bool inUse = windows.front().files().offerRecovery();
        for (const QString &path : std::as_const(paths)) {
            // Recovered work stands for the file that it belongs to.
            if (inUse && QFileInfo(path) == QFileInfo(windows.front().files().file().path()))
                continue;
            if (inUse)
                windows.emplace_back().show();
            inUse = windows.back().files().open(path);
        }
    });
    return QApplication::exec();
}

} // namespace cidrplan
