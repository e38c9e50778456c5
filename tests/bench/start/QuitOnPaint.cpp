#include <QCoreApplication>
#include <QGenericPlugin>
#include <QTimer>

#include <cstdlib>

/// Ends any Qt program once its first frame is painted.
class QuitOnPaint : public QGenericPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "QuitOnPaint.json")

public:
    QObject *create(const QString &, const QString &) override
    {
        QCoreApplication::instance()->installEventFilter(this);
        return new QObject;
    }

    bool eventFilter(QObject *, QEvent *event) override
    {
        // All widgets of a frame are painted before the event loop goes on.
        if (event->type() == QEvent::Paint)
            QTimer::singleShot(0, this, [] { std::_Exit(0); });
        return false;
    }
};

#include "QuitOnPaint.moc"
