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
        FileCommands &files = windows.front().files();
        const bool recovered = files.offerRecovery();
        // Recovered work stands for the file that it belongs to, and keeps its window.
        paths.removeIf(
            [&](const QString &path) { return recovered && QFileInfo(path) == QFileInfo(files.file().path()); });
        if (paths.isEmpty())
            return;
        if (recovered)
            windows.emplace_back().show();
        if (paths.size() == 1)
            windows.back().files().open(paths.first());
        else
            windows.back().files().openAll(paths);
    });
    return QApplication::exec();
}

} // namespace cidrplan
