#include "core/formats/registers/Parents.h"
#include "core/formats/registers/Spelling.h"
#include "core/formats/registers/Table.h"
#include "core/plan/Values.h"
#include "core/plan/Wording.h"
#include "core/platforms/Registry.h"

#include <QRegularExpression>

namespace cidrplan {
namespace {

/// "podCIDR (IPv4)" gives "pod cidr ipv4".
QString wordsOf(QString heading)
{
    static const QRegularExpression gaps(uR"([^\p{L}\p{N}]+|(?<=[a-z]{2})(?=[A-Z]))"_s);
    return heading.replace(gaps, u" "_s).simplified().toLower();
}

QRegularExpression whole(const QString &pattern)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern));
}

/// What a sample of one column's cells looks like.
struct Profile {
    QStringList cells;
    qsizetype addresses = 0;
    qsizetype spans = 0;
    qsizetype masks = 0;
    qsizetype numbers = 0;

    bool mostly(qsizetype count) const { return count * 2 > cells.size(); }
    bool holdsRanges() const { return addresses > 0 && addresses * 4 >= cells.size() && !mostly(masks); }
    template <typename Test>
    bool mostlyAre(const Test &test) const
    {
        return mostly(std::ranges::count_if(cells, test));
    }
};

Profile profileOf(const QList<const Table::Row *> &sample, qsizetype column)
{
    Profile profile;
    for (const Table::Row *row : sample) {
        const QString cell = row->cells.value(column);
        if (cell.isEmpty() || cell == u"-")
            continue;
        profile.cells.append(cell);
        bool isNumber = false;
        cell.chopped(cell.endsWith(u'%') ? 1 : 0).toDouble(&isNumber);
        profile.numbers += isNumber ? 1 : 0;
        profile.masks += maskLengthIn(cell) ? 1 : 0;
        // A remark that mentions an address does not start with it.
        if (mentionsAddress(cell.section(u' ', 0, 0))) {
            const std::optional<ParsedRange> parsed = plainRange(cell);
            ++profile.addresses;
            profile.spans +=
                (parsed ? parsed->notation != Notation::Single : cell.contains(u'/') || cell.contains(u' ')) ? 1 : 0;
        }
    }
    return profile;
}

class Guess {
public:
    explicit Guess(const Table &table) : m_table(table)
    {
        const qsizetype stride = table.rows.size() / 1000 + 1;
        for (qsizetype row = 0; row < table.rows.size(); row += stride)
            m_sample.append(&table.rows[row]);
        for (qsizetype column = 0; column < table.headings.size(); ++column) {
            m_profiles.append(profileOf(m_sample, column));
            m_columns.append(heldToCells(columnNamed(table.headings[column]), m_profiles.last()));
        }
    }

    QList<Column> columns()
    {
        settleClusterColumns();
        settleRanges();
        for (qsizetype column = 0; column < m_columns.size(); ++column)
            settleByCells(column);
        settleName();
        return m_columns;
    }

private:
    static bool isClusterRange(Column column) { return column >= Column::Pods && column <= Column::Vpc; }

    /// A heading can mislead: "CIDR" may hold lengths, "Network" names, and "Nodes" a count.
    static Column heldToCells(Column named, const Profile &profile)
    {
        const auto isChoiceOf = [](Key key) {
            return [choices = choicesOf(key)](const QString &cell) { return choices.contains(cell.toLower()); };
        };
        const auto orLabel = [&](bool fits) { return fits || profile.cells.isEmpty() ? named : Column::Label; };
        if (named == Column::Range && profile.mostly(profile.masks))
            return Column::Mask;
        if (named == Column::Range || named == Column::LastAddress || isClusterRange(named))
            return orLabel(profile.holdsRanges());
        if (named == Column::Mask)
            return profile.mostly(profile.spans) ? Column::Range : orLabel(profile.masks > 0);
        if (named == Column::Installer || named == Column::Cni)
            return orLabel(profile.mostlyAre(isChoiceOf(named == Column::Cni ? Key::Cni : Key::Installer)));
        if (named == Column::Version)
            return orLabel(
                profile.mostlyAre([](const QString &cell) { return cell.contains(u"1.") && parseVersion(cell); }));
        return named;
    }

    void settleClusterColumns()
    {
        const bool isWide = m_columns.contains(Column::Pods) ||
                            (m_columns.contains(Column::Cluster) && m_columns.contains(Column::Nodes));
        if (isWide && !m_columns.contains(Column::Cluster)) {
            qsizetype name = m_columns.indexOf(Column::Name);
            name = name >= 0 ? name : firstText(Column::Ignored);
            if (name >= 0)
                m_columns[name] = Column::Cluster;
        }
        const bool hasClusters = m_columns.contains(Column::Cluster);
        for (Column &column : m_columns) {
            if (isClusterRange(column) && !(isWide && hasClusters))
                column = Column::Range;
            else if (column >= Column::Installer && !hasClusters)
                column = Column::Label;
        }
    }

    /// Whether the column says more about the same addresses, as a parent or a span of usable hosts does.
    bool overlaps(qsizetype column, qsizetype main) const
    {
        return std::ranges::any_of(m_sample, [&](const Table::Row *row) {
            const std::optional<ParsedRange> outer = plainRange(row->cells.value(column));
            const std::optional<ParsedRange> inner = plainRange(row->cells.value(main));
            return outer && inner && outer->range.overlaps(inner->range);
        });
    }

    qsizetype mainRangeColumn() const
    {
        qsizetype best = -1;
        const auto merit = [this](qsizetype column) {
            const Profile &profile = m_profiles[column];
            return std::tuple(profile.holdsRanges(), m_columns[column] == Column::Range, profile.mostly(profile.spans));
        };
        for (qsizetype column = 0; column < m_columns.size(); ++column) {
            const bool open = m_columns[column] == Column::Ignored && m_profiles[column].holdsRanges() &&
                              !m_columns.contains(Column::Pods);
            if ((open || m_columns[column] == Column::Range) && (best < 0 || merit(column) > merit(best)))
                best = column;
        }
        return best;
    }

    void settleRanges()
    {
        const qsizetype main = mainRangeColumn();
        if (main < 0)
            return;
        m_columns[main] = Column::Range;
        const bool isBare = !m_profiles[main].mostly(m_profiles[main].spans);
        for (qsizetype column = 0; column < m_columns.size(); ++column) {
            const Profile &profile = m_profiles[column];
            if (column == main || (m_columns[column] != Column::Ignored && m_columns[column] != Column::Range))
                continue;
            const bool isMask = profile.mostly(profile.masks) && (column == main + 1 || profile.numbers == 0);
            if (isBare && isMask && !m_columns.contains(Column::Mask))
                m_columns[column] = Column::Mask;
            else
                m_columns[column] =
                    profile.mostly(profile.spans) && !overlaps(column, main) ? Column::Range : Column::Ignored;
        }
    }

    void settleByCells(qsizetype index)
    {
        Column &column = m_columns[index];
        const Profile &profile = m_profiles[index];
        const bool isOpen = column == Column::Ignored || column == Column::Status || column == Column::Role ||
                            column == Column::Notes || column == Column::Label;
        const auto isRole = [](const QString &cell) { return clusterKeyNamed(cell).has_value(); };
        const bool lacksRole = m_columns.contains(Column::Cluster) && !m_columns.contains(Column::Role);
        if (isOpen && lacksRole && std::ranges::count_if(profile.cells, isRole) * 4 > profile.cells.size())
            column = Column::Role;
        else if (column == Column::Ignored &&
                 profile.mostlyAre([](const QString &cell) { return standingNamed(cell) != Standing::Unstated; }))
            column = Column::Status;
    }

    qsizetype firstText(Column among) const
    {
        for (qsizetype column = 0; column < m_columns.size(); ++column) {
            const Profile &profile = m_profiles[column];
            if (m_columns[column] == among && !profile.cells.isEmpty() && !profile.holdsRanges() &&
                !profile.mostly(profile.addresses + profile.numbers + profile.masks))
                return column;
        }
        return -1;
    }

    void settleName()
    {
        if (m_columns.contains(Column::Name) || m_columns.contains(Column::Notes) ||
            m_columns.contains(Column::Cluster))
            return;
        // "Network" or "Subnet" beside the column of ranges.
        for (qsizetype column = 0; column < m_columns.size(); ++column) {
            if (m_columns[column] == Column::Label && columnNamed(m_table.headings[column]) == Column::Range) {
                m_columns[column] = Column::Name;
                return;
            }
        }
        if (const qsizetype column = firstText(Column::Ignored); column >= 0)
            m_columns[column] = Column::Name;
    }

    const Table &m_table;
    QList<const Table::Row *> m_sample;
    QList<Profile> m_profiles;
    QList<Column> m_columns;
};

} // namespace

const QStringList &columnTitles()
{
    static const QStringList titles =
        u"Ignored,Range,Mask,Last address,Name,Notes,Label,Status,Domain,Cluster,Role,Pods,Services,Nodes,"
        u"Load balancers,VPC,Installer,CNI,Version,Mesh"_s.split(u',');
    return titles;
}

std::optional<Key> clusterKeyNamed(const QString &role)
{
    static const QRegularExpression padding(
        uR"(\b(k8s|kubernetes|cidrs?|ranges?|subnets?|net|networks?|prefix(es)?|blocks?|pools?|vlan|ips?|(ip ?)?v?[46]|address(es)?|space)\b)"_s);
    static const QHash<QString, Key> keys{
        {u"pod"_s, Key::Pods},
        {u"cluster"_s, Key::Pods},
        {u"service"_s, Key::Services},
        {u"svc"_s, Key::Services},
        {u"servicecluster"_s, Key::Services},
        {u"node"_s, Key::Nodes},
        {u"worker"_s, Key::Nodes},
        {u"machine"_s, Key::Nodes},
        {u"loadbalancer"_s, Key::LoadBalancers},
        {u"lb"_s, Key::LoadBalancers},
        {u"metallb"_s, Key::LoadBalancers},
        {u"vpc"_s, Key::Vpc},
        {u"vnet"_s, Key::Vpc},
        {u"extraservice"_s, Key::ExtraServices},
        {u"controlplane"_s, Key::ControlPlane},
        {u"cnipod"_s, Key::CniPods},
    };
    const QString words = wordsOf(role);
    QString word = QString(words).remove(padding).remove(u' ');
    if (word.endsWith(u"cidr"))
        word.chop(4);
    word.chop(word.endsWith(u's') ? 1 : 0);
    // "Cluster CIDR" is the pods' range, but a plain "cluster" is none.
    const bool isPlainCluster = word == u"cluster" && !words.contains(u"cidr");
    return keys.contains(word) && !isPlainCluster ? std::optional(keys[word]) : std::nullopt;
}

Column columnNamed(const QString &heading)
{
    static const QList<std::pair<QRegularExpression, Column>> patterns{
        {whole(
             u"((sub)?net(work)? ?|gen)?mask( bits| length)?|(prefix|cidr) ?(len|length|size|bits)|bits|length|len"_s),
         Column::Mask},
        {whole(u"(range |ip )?(end|last|to)( ip| address| ip address| addr)?"_s), Column::LastAddress},
        {whole(u"((ip ?)?(v[46])? "
               u"?(cidr|prefix|subnet|network|net|range|block|address|addr|ip|destination|space)(e?s)? ?)"
               u"{1,3}((ip ?)?v[46])?|ip ?v[46]|(range |ip )?(start|first|from)( ip| address| ip address| addr)?"_s),
         Column::Range},
        {whole(u"((network|subnet|range|prefix|vlan|segment|display) )?name|title|label"_s), Column::Name},
        {whole(u"description|descr?|comments?|notes?|remarks?|purpose|used for"_s), Column::Notes},
        {whole(u"status|state|use|usage|type|kind|category"_s), Column::Status},
        {whole(u"vrf( name)?|(routing )?domain|routing instance"_s), Column::Domain},
        {whole(u"(k8s |kubernetes )?cluster( ?name| id)?"_s), Column::Cluster},
        {whole(u"(range |network )?role|function"_s), Column::Role},
        {whole(u"installer|distribution|distro|platform"_s), Column::Installer},
        {whole(u"cni( plugin)?"_s), Column::Cni},
        {whole(u"(k8s |kubernetes )?version"_s), Column::Version},
        {whole(u"(cluster ?)?mesh|cluster ?set"_s), Column::Mesh},
        {whole(u"(\\w+ )?(owner|ticket|team|contact)( \\w+)?|owned by|responsible|requester|requested by|jira|change|"
               u"request|tenant|customer|department|project|site|scope|location|region|zone|section|env|environment|"
               u"vlan( id)?|tags|cost cent(er|re)"_s),
         Column::Label},
    };
    if (heading.isEmpty() || heading.size() > 60 || heading.contains(u": ") || heading.contains(u'='))
        return Column::Ignored;
    const QString words = wordsOf(heading);
    for (const auto &[pattern, column] : patterns) {
        if (pattern.match(words).hasMatch())
            return column;
    }
    static const QHash<Key, Column> ofKey{{Key::Pods, Column::Pods},
                                          {Key::Services, Column::Services},
                                          {Key::Nodes, Column::Nodes},
                                          {Key::LoadBalancers, Column::LoadBalancers},
                                          {Key::Vpc, Column::Vpc}};
    return ofKey.value(clusterKeyNamed(heading).value_or(Key::Name), Column::Ignored);
}

QList<Column> guessColumns(const Table &table)
{
    return Guess(table).columns();
}

} // namespace cidrplan
