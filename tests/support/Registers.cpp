#include "tests/support/Registers.h"

namespace cidrplan {

Input registerOf(const QString &text, const QString &file)
{
    return readInput(text.toUtf8(), file);
}

QString networksOf(const Plan &plan)
{
    QStringList lines;
    for (const Entry &network : plan.networks()) {
        QString line = network.name() + ':';
        for (const auto &[key, lead] : {std::pair(Key::Ranges, " "),
                                        {Key::Use, " "},
                                        {Key::Domain, " in "},
                                        {Key::HeldFor, " for "},
                                        {Key::CloudNetwork, " of "}}) {
            if (network.has(key))
                line += lead + textsOf(network.items(key)).join(',');
        }
        for (const Item &label : network.items(Key::Labels))
            line += ' ' + label.text + '=' + label.details.value("value");
        lines.append(line);
    }
    return lines.join('\n');
}

QString messagesOf(const Input &input)
{
    QStringList messages;
    std::ranges::transform(input.findings, std::back_inserter(messages), &Finding::message);
    return messages.join("; ");
}

} // namespace cidrplan
