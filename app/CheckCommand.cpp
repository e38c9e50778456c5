#include "app/Command.h"
#include "core/formats/reports/Reports.h"

namespace cidrplan {
namespace {

ExitStatus check(const QCommandLineParser &parser)
{
    const bool json = choiceOf(parser, u"format"_s, {u"text"_s, u"json"_s}) == u"json";
    const QList<Analysis> analyses = analyseFiles(parser);
    printResult(json ? jsonReport(analyses) : textReport(analyses).toUtf8());
    const bool strict = parser.isSet(u"strict"_s);
    const bool fails = std::ranges::any_of(analyses, [strict](const Analysis &analysis) {
        return analysis.tally().errors > 0 || (strict && analysis.tally().warnings > 0);
    });
    return fails ? FoundErrors : Passed;
}

} // namespace

Command checkCommand()
{
    const QList<QCommandLineOption> own{{u"format"_s, u"text (the default) or json."_s, u"FORMAT"_s},
                                        {u"strict"_s, u"Fail on warnings too."_s}};
    return {u"check"_s, u"FILE..."_s, u"Report what is wrong in plans and installer configs."_s,
            own + inputOptions(u"The name for a config's cluster."_s), check};
}

} // namespace cidrplan
