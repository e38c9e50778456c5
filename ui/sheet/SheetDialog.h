#pragma once

#include "ui/common/Widgets.h"
#include "ui/sheet/Sheet.h"

#include <QCheckBox>
#include <QDialog>

namespace cidrplan {

/// Puts the sheet on the clipboard as a PNG. Throws FileError.
void copySheet(const Analysis &analysis, const Theme &theme, const ReviewOptions &options = {});

/// Shows the review sheet, and saves or copies it.
class SheetDialog : public QDialog {
public:
    /// A name for the sheet is suggested beside `planPath`, which may be empty. `change` may be null.
    SheetDialog(QWidget *parent, Analysis analysis, std::shared_ptr<const PlanDiff> change, QString planPath);

private:
    class Preview;

    const Theme &theme() const;
    ReviewOptions options() const;
    void refresh();
    void copy();
    void save();

    Analysis m_analysis;
    std::shared_ptr<const PlanDiff> m_change;
    QString m_planPath;
    ChoiceBox *m_cluster;
    ChoiceBox *m_theme;
    QCheckBox *m_embed;
    QCheckBox *m_compare;
    Preview *m_preview;
    LineLabel *m_status;
};

} // namespace cidrplan
