#pragma once

#include "ui/window/FileCommands.h"
#include "ui/window/Workspace.h"

#include <QMainWindow>

namespace cidrplan {

/// Gives the window its menus, shortcuts and toolbar. Each action's object name is its text without marks: "Save As".
void addCommands(QMainWindow &window, Document &document, FileCommands &files, Workspace &workspace);

/// The theme that was chosen last.
ThemeChoice rememberedTheme();

} // namespace cidrplan
