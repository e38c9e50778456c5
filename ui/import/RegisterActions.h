#pragma once

#include "ui/document/Document.h"

class QMenu;
class QPushButton;

namespace cidrplan {

/// An action for each preset, which adds it as one undo step and selects it.
void fillPresets(QMenu &menu, Document &document);
/// Asks where to save the rows that the address register lacks, and says what was left out.
void saveNewRows(QWidget *window, Document &document, const QString &folder);
QPushButton *newRowsButton(Document &document);

} // namespace cidrplan
