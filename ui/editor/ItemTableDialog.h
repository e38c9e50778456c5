#pragma once

#include "core/plan/Plan.h"

#include <QDialog>
#include <QTableWidget>

namespace cidrplan {

/// Edits a list whose items have columns: subnets, node pools or labels.
class ItemTableDialog : public QDialog {
public:
    ItemTableDialog(QWidget *parent, Key key, const Items &items);

    /// Without the blank rows.
    Items items() const;

private:
    Key m_key;
    QTableWidget *m_table;
};

} // namespace cidrplan
