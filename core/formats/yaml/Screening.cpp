#include "core/formats/yaml/Screening.h"

#include "core/formats/Files.h"
#include "core/formats/yaml/Parser.h"
#include "core/plan/Wording.h"

namespace cidrplan::yaml {
namespace {

/// libfyaml holds a line's tokens, at some hundred bytes each, for as long as the line could turn out to be a key.
constexpr int mostMarksInALine = 2'500'000;
/// It looks through all of them for each new one.
constexpr int mostTagDirectives = 100;

struct Counts {
    int line = 1;
    int depth = 0;
    int marksInLine = 0;
    int tagDirectives = 0;
    /// Commas, dashes and colons. A value comes with two at the most.
    std::size_t separators = 0;

    /// False for a byte that changes nothing which has a limit. `at` points into a text that ends in a zero.
    bool add(const char *at)
    {
        switch (*at) {
        case '\n':
            ++line;
            [[fallthrough]];
        case '\r':
            marksInLine = 0;
            return false;
        case '%':
            tagDirectives += qstrncmp(at, "%TAG", 4) == 0 ? 1 : 0;
            return true;
        case '-':
        case ':':
            if (static_cast<uchar>(at[1]) > ' ')
                return false;
            [[fallthrough]];
        case ',':
            ++separators;
            break;
        case '[':
        case '{':
            ++depth;
            break;
        case ']':
        case '}':
            depth = std::max(depth - 1, 0);
            break;
        case '"':
        case '\'':
        case '&':
        case '*':
        case '!':
        case '?':
            break;
        default:
            return false;
        }
        ++marksInLine;
        return true;
    }
};

} // namespace

QString tooDeep()
{
    return compose(u"values are nested more than %1 deep", deepestNesting);
}

QString tooManyValues(std::size_t mostValues)
{
    return compose(u"the file has more than the limit of %1 values", mostValues);
}

void screen(const QByteArray &utf8, const QString &file, std::size_t mostValues)
{
    Counts counts;
    for (const char &byte : utf8) {
        if (!counts.add(&byte))
            continue;
        if (counts.depth > 100 * deepestNesting)
            throw FileError(file, counts.line, tooDeep());
        if (counts.separators > 2 * mostValues)
            throw FileError(file, counts.line, tooManyValues(mostValues));
        if (counts.tagDirectives > mostTagDirectives)
            throw FileError(file, counts.line,
                            compose(u"the file has more than the limit of %1 TAG directives", mostTagDirectives));
        if (counts.marksInLine > mostMarksInALine)
            throw FileError(file, counts.line,
                            compose(u"this line has more than the limit of %1 commas, brackets and quotes; break it "
                                    u"into several lines",
                                    mostMarksInALine));
    }
}

} // namespace cidrplan::yaml
