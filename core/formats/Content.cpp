#include "core/formats/Content.h"

#include "core/formats/Files.h"
#include "core/formats/yaml/Parser.h"
#include "core/plan/Values.h"

namespace cidrplan {
namespace {

using yaml::Node;

const Node absent;

void relocate(Node &node, const Node &holder)
{
    node.line = holder.style == yaml::Style::Block ? holder.line + node.line : holder.line;
    for (Node &child : node.children)
        relocate(child, holder);
}

bool isOfKind(const Node &document, QStringView kind, QStringView group)
{
    return document[u"kind"].text == kind &&
           (group.isEmpty() || document[u"apiVersion"].text.section(u'/', 0, 0).endsWith(group));
}

} // namespace

std::vector<Node> Content::flattened(std::vector<Node> documents)
{
    std::vector<Node> result;
    for (Node &document : documents) {
        if (document[u"kind"].text.endsWith(u"List") && document.find(u"items") != nullptr) {
            std::ranges::move(flattened(document[u"items"].children), std::back_inserter(result));
            continue;
        }
        const std::vector<Node> data =
            isOfKind(document, u"ConfigMap", {}) ? document[u"data"].children : std::vector<Node>();
        result.push_back(std::move(document));
        for (const Node &value : data) {
            if (Node inner = value.text.contains(u"kind") ? embedded(value) : Node(); inner.find(u"kind") != nullptr)
                result.push_back(std::move(inner));
        }
    }
    return result;
}

const Node &Content::ofKind(QStringView kind, QStringView group) const
{
    const auto found =
        std::ranges::find_if(documents, [&](const Node &document) { return isOfKind(document, kind, group); });
    return found != documents.end() ? *found : absent;
}

std::vector<Node> Content::allOfKind(QStringView kind, QStringView group) const
{
    std::vector<Node> result;
    std::ranges::copy_if(documents, std::back_inserter(result),
                         [&](const Node &document) { return isOfKind(document, kind, group); });
    return result;
}

const Node &Content::withKey(const QStringList &keys) const
{
    const auto found = std::ranges::find_if(documents, [&](const Node &document) {
        return document.find(u"kind") == nullptr &&
               std::ranges::any_of(keys, [&](const QString &key) { return document.find(key) != nullptr; });
    });
    return found != documents.end() ? *found : absent;
}

Node embedded(const Node &text)
{
    try {
        std::vector<Node> documents = yaml::parse(text.text.toUtf8(), {});
        if (documents.empty())
            return {};
        relocate(documents.front(), text);
        return std::move(documents.front());
    } catch (const FileError &) {
        // ConfigMaps hold all kinds of text.
        return {};
    }
}

bool isOn(const Node &value, bool fallback)
{
    return parseTruth(value.text).value_or(fallback);
}

} // namespace cidrplan
