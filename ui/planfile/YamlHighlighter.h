#pragma once

#include <QSyntaxHighlighter>

namespace cidrplan {

/// Colours keys, addresses and comments, a line at a time.
class YamlHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString &text) override;
};

} // namespace cidrplan
