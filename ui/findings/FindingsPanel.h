#pragma once

#include "ui/common/Panel.h"
#include "ui/findings/FindingRow.h"

#include <QScrollArea>

namespace cidrplan {

/// The findings, and what can be done about each. Indexes are into the document's findings.
class FindingsPanel : public Panel {
public:
    explicit FindingsPanel(Document &document);

    /// Asks first if that renumbers a running cluster.
    void applyFix(qsizetype index);
    void applyAllFixes();
    /// Asks for the reason.
    void waive(qsizetype index);
    /// Without a finding, opens the help at its first rule.
    void explain(qsizetype index);
    void selectNext(int step);

protected:
    void refresh() override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    FindingRow *rowAt(qsizetype index);
    void showFixesInView();
    void propose(qsizetype index, bool pointed);
    bool mayRenumber(const QStringList &clusters, const QString &what);

    QScrollArea *m_scroll;
    QVBoxLayout *m_rowsLayout;
    QList<FindingRow *> m_rows;
    TextLabel *m_allClear;
    QPushButton *m_more;
    TextLabel *m_unchecked;
    qsizetype m_mostRows;
    /// The rows whose fix is up to date.
    QSet<qsizetype> m_fixesShown;
    QTimer m_fixesDue;
    qsizetype m_revealed = -1;
};

} // namespace cidrplan
