#include "ui/planfile/YamlHighlighter.h"

#include "ui/common/Theme.h"

#include <QRegularExpression>

namespace cidrplan {

void YamlHighlighter::highlightBlock(const QString &text)
{
    // Quoted text is matched too, so that a "#" or ":" inside it is passed over.
    static const QRegularExpression token(
        uR"re((?<comment>(?<!\S)#.*)|(?<key>"[^"]*"(?=\s*:)|\b[A-Za-z]\w*(?=:(?:\s|$)))|(?<address>(?:\b\d+\.\d+\.\d+\.|(?<![\w:])[\da-fA-F]*:[\da-fA-F]*:)[\da-fA-F.:/-]*|["'][\da-fA-F]*[.:][\da-fA-F]*[.:][\da-fA-F.:/, -]*["'])|(?<!\w)(?:"(?:[^"\\]|\\.)*"|'[^']*'))re"_s);
    const Theme &theme = Theme::current();
    for (const QRegularExpressionMatch &match : token.globalMatch(text)) {
        const auto start = static_cast<int>(match.capturedStart());
        const auto length = static_cast<int>(match.capturedLength());
        if (match.hasCaptured(u"comment"))
            setFormat(start, length, theme.muted);
        else if (match.hasCaptured(u"key"))
            setFormat(start, length, theme.accent);
        else if (match.hasCaptured(u"address"))
            setFormat(start, length, theme.good);
    }
}

} // namespace cidrplan
