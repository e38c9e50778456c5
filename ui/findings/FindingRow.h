#pragma once

#include "core/plan/Finding.h"
#include "ui/common/Widgets.h"

#include <QBoxLayout>

namespace cidrplan {

/// One finding: its number, what is wrong, what will happen, and its fix as a button.
class FindingRow : public QWidget {
    Q_OBJECT

public:
    FindingRow();

    /// `until` is the last day of its waiver, if it has one.
    void showFinding(int number, const Finding &finding, const QString &until, bool selected);
    /// The last of its widgets in the tab order.
    QWidget *lastStop() const { return m_waiveButton; }
    void showFix(const std::optional<Fix> &fix);

signals:
    void chosen();
    void fixRequested();
    /// The pointer or the focus is on the fix, or has left it.
    void fixPointedAt(bool pointed);
    void helpRequested();
    void waiverRequested();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void keyReleaseEvent(QKeyEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void placeButton();

    int m_number = 0;
    Severity m_severity = Severity::Note;
    bool m_selected = false;
    TextLabel *m_headline;
    TextLabel *m_outlook;
    QPushButton *m_fix;
    QAction *m_waive;
    QPushButton *m_waiveButton;
    QBoxLayout *m_layout;
};

} // namespace cidrplan
