#pragma once

#include <QWidget>

namespace cidrplan {

/// Opens the rules' own explanations, at that rule if there is one.
void showRuleHelp(QWidget *window, const QString &ruleId);

} // namespace cidrplan
