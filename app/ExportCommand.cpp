#include "app/Command.h"
#include "core/formats/Update.h"
#include "core/formats/reports/Reports.h"

namespace cidrplan {
namespace {

ExitStatus updateInPlace(const Cluster &cluster, const QString &path)
{
    const Update update = updateConfig(cluster, readBytes(path), path);
    const bool changes = update.after.content != update.before.content;
    if (changes)
        writeFiles({{path, update.after.encode()}});
    printRemark(compose(changes ? u"Updated %1\n" : u"%1 needs no change\n", oneLine(path)));
    for (const QString &note : update.notes)
        printRemark(compose(u"note: %1\n", oneLine(note)));
    return Passed;
}

ExitStatus exportBundle(const QCommandLineParser &parser)
{
    if (parser.isSet(u"into"_s) && (parser.isSet(u"output"_s) || parser.value(u"into"_s) == standardInput))
        throw UsageError(u"--into takes a file, and goes without -o"_s);
    const Analysis analysis = analyseOnePlan(parser);
    const ClusterReport &report = namedCluster(analysis, parser.value(u"cluster"_s));
    const Export result = exportCluster(analysis, report);
    if (!result.blockers.isEmpty()) {
        for (const Finding &blocker : result.blockers)
            printRemark(findingText(blocker));
        printRemark(compose(u"Nothing is exported: %1 is blocked by %2.\n", oneLine(report.cluster.name()),
                            counted(result.blockers.size(), u"finding")));
        return FoundErrors;
    }
    if (!result.bundle) {
        printRemark(compose(u"cidrplan: %1\n", oneLine(result.failure)));
        return CouldNotRun;
    }
    if (parser.isSet(u"into"_s))
        return updateInPlace(report.cluster, parser.value(u"into"_s));
    const Bundle &bundle = *result.bundle;
    QStringList names;
    std::ranges::transform(bundle.files, std::back_inserter(names), &BundleFile::name);
    if (parser.isSet(u"output"_s)) {
        writeBundle(bundle, parser.value(u"output"_s));
        printRemark(compose(u"Wrote %1 to %2\n", listed(names, names.size()), oneLine(parser.value(u"output"_s))));
    } else {
        printResult(bundle.files.first().text.toUtf8());
        printRemark(
            compose(u"This is %1; -o DIR also writes %2.\n", names.first(), listed(names.sliced(1), names.size())));
    }
    for (const QString &note : bundle.notes)
        printRemark(compose(u"note: %1\n", oneLine(note)));
    return Passed;
}

} // namespace

Command exportCommand()
{
    const QList own{outputOption(u"DIR"_s, u"Write the whole bundle here, rather than print the main file."_s),
                    QCommandLineOption(
                        u"into"_s, u"Update the network values of this config, and nothing else in it."_s, u"FILE"_s)};
    return {u"export"_s, u"PLAN"_s, u"Write a cluster's bootstrap files."_s,
            own + inputOptions(u"The cluster, if the plan has several."_s), exportBundle};
}

} // namespace cidrplan
