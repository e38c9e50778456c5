#include "app/Command.h"
#include "core/formats/Merging.h"
#include "core/formats/reports/Reports.h"

namespace cidrplan {
namespace {

ExitStatus importFiles(const QCommandLineParser &parser)
{
    const Input input = mergedIntoOne(readFiles(parser), parser.value(u"cluster"_s));
    writeOrPrint(parser, writePlan(input.plan).encode());
    // The plan cannot carry these: they are about how the files were spelled.
    for (const Finding &finding : input.findings)
        printRemark(findingText(finding));
    printRemark(compose(u"The plan has %1 and %2.\n", counted(input.plan.clusters().size(), u"cluster"),
                        counted(input.plan.networks().size(), u"network")));
    return Passed;
}

} // namespace

Command importCommand()
{
    const QList own{outputOption(u"PLAN"_s, u"Write the plan here, rather than print it."_s)};
    return {u"import"_s, u"FILE..."_s, u"Make one plan of configs and plans."_s,
            own + inputOptions(u"The cluster that the files describe."_s), importFiles};
}

} // namespace cidrplan
