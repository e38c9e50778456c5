#include "core/analysis/Networks.h"

#include "core/analysis/FieldReader.h"
#include "core/plan/Wording.h"

namespace cidrplan {

Subject NetworkRange::subject() const
{
    return {place(), range, network->entry.name() + u' ' + rangeText(range)};
}

NetworkIndex::NetworkIndex(const QList<Entry> &entries) : m_entries(entries)
{
    const FieldReader::Spelling anyNotation{.notations = {Notation::Cidr, Notation::FirstLast, Notation::Single}};
    QHash<QString, std::array<std::vector<NetworkRange>, 4>> unsorted;
    // Ranges point at their networks, which therefore must not move.
    m_networks.reserve(entries.size());
    m_byName.reserve(entries.size());
    for (const Entry &entry : entries) {
        FieldReader reader(entry, m_findings);
        reader.requireName();
        const qsizetype use = std::max<qsizetype>(keyInfo(Key::Use).choices.indexOf(reader.keyword(Key::Use)), 0);
        m_networks.push_back({entry, static_cast<NetworkUse>(use), reader.domain(), m_ranges.size()});
        Network &network = m_networks.back();
        std::vector<NetworkRange> &alike = unsorted[network.domain].at(use);
        for (const auto &[parsed, item] : reader.ranges(Key::Ranges, anyNotation)) {
            m_ranges.push_back(
                {parsed.range, &network, item, parsed.notation != Notation::Cidr || parsed.range.extent() == 0});
            alike.push_back(m_ranges.back());
        }
        network.rangeCount = m_ranges.size() - network.firstRange;
        m_byName.insert(entry.name(), &network);
        if (entry.has(Key::HeldFor))
            m_held.append(&network);
    }
    for (auto domain = unsorted.begin(); domain != unsorted.end(); ++domain) {
        std::ranges::transform(*domain, m_domains[domain.key()].begin(),
                               [](std::vector<NetworkRange> &ranges) { return IntervalIndex(std::move(ranges)); });
    }
}

std::span<const NetworkRange> NetworkIndex::rangesOf(const Network &network) const
{
    return std::span(m_ranges).subspan(network.firstRange, network.rangeCount);
}

const IntervalIndex<NetworkRange> &NetworkIndex::inDomain(const QString &domain, NetworkUse use) const
{
    static const IntervalIndex<NetworkRange> none;
    const auto found = m_domains.constFind(domain);
    return found != m_domains.constEnd() ? found->at(static_cast<std::size_t>(use)) : none;
}

} // namespace cidrplan
