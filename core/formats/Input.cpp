#include "core/formats/Input.h"

#include "core/formats/InstallerFormat.h"
#include "core/formats/yaml/Parser.h"

#include <QFileInfo>

namespace cidrplan {
namespace {

void addCluster(Input &into, Entry entry, const QList<Finding> &findings)
{
    entry.setText(Key::Name, unusedName(into.plan, EntryKind::Cluster, entry.name()));
    const EntryId id = into.plan.add(entry);
    for (Finding finding : findings) {
        finding.cluster = entry.name();
        finding.subjects = {{{id, Key::Installer}}};
        into.findings.append(finding);
    }
}

const InstallerFormat *formatOf(const Content &content, const QString &file, const InputHints &hints)
{
    const auto recognised = std::ranges::find_if(
        installerFormats(), [&](const InstallerFormat &format) { return format.recognises(content); });
    const InstallerFormat *found = recognised != installerFormats().end() ? &*recognised : nullptr;
    const InstallerFormat *asked = findFormat(hints.installer.toLower());
    if (asked != nullptr && found != nullptr && !asked->recognises(content))
        throw FileError(file, 0, compose(u"this is %1, not %2", found->description, asked->description));
    return asked != nullptr ? asked : found;
}

QString unrecognised(const Content &content)
{
    if (content.documents.empty())
        return u"the file is empty"_s;
    if (content.documents.front().find(u"service-cidr") != nullptr)
        return u"several installers have the key service-cidr; name one with --installer"_s;
    QStringList expected{compose(u"a plan (apiVersion: %1)", planApiVersion.toString())};
    std::ranges::transform(installerFormats(), std::back_inserter(expected), &InstallerFormat::description);
    const QString last = expected.takeLast();
    return compose(u"expected %1 or %2", expected.join(u", "), last);
}

} // namespace

Input readInput(const QByteArray &bytes, const QString &file, const InputHints &hints)
{
    const Text text = Text::decode(bytes, file);
    Content content{text.content, {}};
    try {
        content.documents = yaml::parse(text.content.toUtf8(), file);
    } catch (const FileError &) {
        // Commands and unit files need not be YAML, but a broken plan or config must not pass for one.
        if (text.content.contains(u"apiVersion") || formatOf(content, file, {}) == nullptr)
            throw;
    }
    if (looksLikePlan(content.documents))
        return {readPlan(text, content.documents, file)};

    const InstallerFormat *format = formatOf(content, file, hints);
    if (format == nullptr || text.content.trimmed().isEmpty())
        throw FileError(file, 0, unrecognised(content));
    ClusterImport import(format->installer, file);
    format->read(content, import);
    if (!hints.cluster.isEmpty() || !import.entry.has(Key::Name))
        import.entry.setText(Key::Name, hints.cluster.isEmpty() ? u"main"_s : hints.cluster);
    Input input;
    addCluster(input, import.entry, import.findings);
    return input;
}

QList<Input> combined(const QList<Input> &inputs)
{
    QList<Input> result;
    std::ranges::copy_if(inputs, std::back_inserter(result), &Input::isPlanFile);
    if (result.size() != 1 && result.size() < inputs.size())
        result.append(Input());
    for (const Input &input : inputs) {
        if (!input.isPlanFile())
            addCluster(result.last(), input.plan.clusters().first(), input.findings);
    }
    return result;
}

} // namespace cidrplan
