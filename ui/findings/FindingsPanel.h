#pragma once

#include "ui/common/Panel.h"
#include "ui/findings/FindingRow.h"

#include <QCheckBox>
#include <QScrollArea>

namespace cidrplan {

/// The findings, and what can be done about each. Indexes are into the document's findings.
class FindingsPanel : public Panel {
public:
    explicit FindingsPanel(Document &document);

    /// Asks first if that renumbers a running cluster.
    void applyFix(qsizetype index);
    void applyAllFixes();
    /// Asks for the reason and the expiry, or selects the waiver that there is.
    void waive(qsizetype index);
    /// Without a finding, opens the help at its first rule.
    void explain(qsizetype index);
    void selectNext(int step);

protected:
    void refresh() override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    QLayout *makeHeader();
    FindingRow *rowAt(qsizetype row);
    /// -1 for a row that is not in use.
    qsizetype findingOf(qsizetype row) const;
    void applyFilter();
    qsizetype firstNew() const;
    void followSelection();
    void showRows();
    void showFixesInView();
    void propose(qsizetype index, bool pointed);
    bool mayRenumber(const QStringList &clusters, const QString &what);

    QScrollArea *m_scroll;
    QVBoxLayout *m_rowsLayout;
    QList<FindingRow *> m_rows;
    TextLabel *m_allClear;
    QPushButton *m_more;
    TextLabel *m_unchecked;
    QPushButton *m_earlier;
    QLineEdit *m_filter;
    QCheckBox *m_hideWaived;
    /// The findings that pass the filter. Only a stretch of them has rows.
    QList<qsizetype> m_listed;
    qsizetype m_firstRow = 0;
    qsizetype m_mostRows;
    /// The rows whose fix is up to date.
    QSet<qsizetype> m_fixesShown;
    QTimer m_fixesDue;
    qsizetype m_revealed = -1;
    /// The findings at the last refresh.
    QList<Finding> m_earlierFindings;
};

} // namespace cidrplan
