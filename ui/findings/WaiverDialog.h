#pragma once

#include "core/plan/Finding.h"

#include <QDate>
#include <QDialog>

class QCheckBox;
class QLineEdit;

namespace cidrplan {

/// Asks why a finding is acceptable, and until when.
class WaiverDialog : public QDialog {
public:
    /// `others` is how many more of the listed findings could be waived along with it.
    WaiverDialog(QWidget *parent, const Finding &finding, qsizetype others, QDate today);

    QString reason() const;
    /// Nothing for a waiver that does not expire.
    std::optional<QDate> until() const;
    bool coversOthers() const;

private:
    QLineEdit *m_reason;
    QLineEdit *m_until;
    QCheckBox *m_others;
};

} // namespace cidrplan
