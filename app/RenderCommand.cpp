#include "app/Command.h"
#include "ui/map/Picture.h"

#include <QBuffer>

namespace cidrplan {
namespace {

ExitStatus render(const QCommandLineParser &parser)
{
    const QString output = parser.value(u"output"_s);
    if (!output.endsWith(u".png", Qt::CaseInsensitive))
        throw UsageError(u"give the picture's name as -o OUT.png"_s);
    const Theme &theme =
        choiceOf(parser, u"theme"_s, {u"light"_s, u"dark"_s}) == u"dark" ? Theme::dark() : Theme::light();
    const Analysis analysis = analyseOnePlan(parser);
    const EntryId only = parser.isSet(u"cluster"_s)
                             ? namedCluster(analysis, parser.value(u"cluster"_s)).cluster.entry.id
                             : EntryId::None;
    QBuffer png;
    if (!renderPicture(analysis, theme, only).save(&png, "PNG"))
        throw FileError(output, 0, u"the picture could not be made"_s);
    writeFiles({{output, png.data()}});
    return Passed;
}

} // namespace

Command renderCommand()
{
    const QList<QCommandLineOption> own{outputOption(u"OUT.png"_s, u"The picture to write."_s),
                                        {u"theme"_s, u"light (the default) or dark."_s, u"THEME"_s}};
    return {u"render"_s,
            u"FILE..."_s,
            u"Draw the map and the findings as a PNG."_s,
            own + inputOptions(u"Draw only this cluster."_s),
            render,
            true};
}

} // namespace cidrplan
