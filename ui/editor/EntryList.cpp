#include "ui/editor/EntryList.h"

#include "ui/common/Widgets.h"

#include <QBoxLayout>
#include <QPainter>
#include <QStyledItemDelegate>

namespace cidrplan {
namespace {

constexpr std::array sections{EntryKind::Cluster, EntryKind::Network, EntryKind::Link, EntryKind::Waiver};

enum EntryRole : int { DetailRole = Qt::UserRole, TallyRole };

QString detailOf(const Entry &entry)
{
    switch (entry.kind) {
    case EntryKind::Network:
        return entry.items(Key::Ranges).size() > 1 ? counted(entry.items(Key::Ranges).size(), u"range")
                                                   : entry.text(Key::Ranges);
    case EntryKind::Link:
        return counted(entry.items(Key::LinkClusters).size(), u"cluster");
    case EntryKind::Waiver:
        return entry.text(Key::WaiverCluster);
    case EntryKind::Cluster:
        break;
    }
    return {};
}

class EntryDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &) const override { return {100, 25}; }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Theme &theme = Theme::current();
        QRect box = option.rect.adjusted(8, 0, -8, 0);
        const bool isHeading = !index.flags().testFlag(Qt::ItemIsSelectable);
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        if (selected) {
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? QPen(theme.accent) : QPen(Qt::NoPen));
            painter->setBrush(theme.selection);
            painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
        }
        const QVariant severity = index.data(TallyRole);
        painter->setFont(severity.isValid() ? textFont(12) : addressFont(11));
        painter->setPen(severity.isValid() ? theme.ofSeverity(static_cast<Severity>(severity.toInt())) : theme.muted);
        const QString detail =
            painter->fontMetrics().elidedText(index.data(DetailRole).toString(), Qt::ElideMiddle, box.width() * 3 / 5);
        painter->drawText(box, Qt::AlignRight | Qt::AlignVCenter, detail);
        box.setRight(box.right() - painter->fontMetrics().horizontalAdvance(detail) - 8);
        painter->setFont(isHeading ? textFont(11, true) : textFont(13, selected));
        painter->setPen(isHeading ? theme.muted : theme.text);
        painter->drawText(box, Qt::AlignLeft | Qt::AlignVCenter,
                          painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideMiddle, box.width()));
    }
};

} // namespace

/// A heading, then the entries, for each kind that the plan has.
class EntryModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void show(const Plan &plan, const QList<Finding> &findings)
    {
        const bool sameRows = std::ranges::all_of(
            sections, [&](EntryKind kind) { return plan.entries(kind).size() == m_plan.entries(kind).size(); });
        if (!sameRows)
            beginResetModel();
        m_plan = plan;
        m_tallies.clear();
        for (const Finding &finding : findings) {
            m_tallies[finding.entry()].errors += finding.severity == Severity::Error ? 1 : 0;
            m_tallies[finding.entry()].warnings += finding.severity == Severity::Warning ? 1 : 0;
        }
        if (!sameRows)
            endResetModel();
    }

    int rowCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : firstRowOf(std::nullopt); }
    int rowOf(const Entry &entry) const
    {
        return firstRowOf(entry.kind) + 1 + static_cast<int>(m_plan.indexOf(*m_plan.find(entry.id)));
    }

    /// Null for a heading.
    const Entry *entryAt(int row) const
    {
        const EntryKind kind = kindAt(row);
        const int position = row - firstRowOf(kind) - 1;
        return position >= 0 && position < m_plan.entries(kind).size() ? &m_plan.entries(kind)[position] : nullptr;
    }

    Qt::ItemFlags flags(const QModelIndex &index) const override
    {
        return index.isValid() && entryAt(index.row()) != nullptr ? Qt::ItemIsEnabled | Qt::ItemIsSelectable
                                                                  : Qt::NoItemFlags;
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        const Entry *entry = entryAt(index.row());
        if (entry == nullptr) {
            const EntryKind kind = kindAt(index.row());
            const QString heading = kind == EntryKind::Network ? u"existing networks"_s : sectionName(kind);
            return role == Qt::DisplayRole ? heading.toUpper() : QVariant();
        }
        const QString own = entry->text(entry->kind == EntryKind::Waiver ? Key::WaiverRule : Key::Name);
        const QString name = own.isEmpty() ? compose(u"(unnamed %1)", kindName(entry->kind)) : oneLine(own);
        const Tally tally = m_tallies.value(entry->id);
        const Tally worst = tally.errors > 0 ? Tally{tally.errors} : tally;
        const QString detail = tally == Tally() ? oneLine(detailOf(*entry)) : worst.text();
        switch (role) {
        case Qt::DisplayRole:
            return name;
        case Qt::ToolTipRole:
            return plainTip(name);
        case Qt::AccessibleDescriptionRole:
        case DetailRole:
            return detail;
        case TallyRole:
            return tally == Tally() ? QVariant()
                                    : static_cast<int>(tally.errors > 0 ? Severity::Error : Severity::Warning);
        default:
            return {};
        }
    }

private:
    /// Without a kind, the number of rows.
    int firstRowOf(std::optional<EntryKind> wanted) const
    {
        int row = 0;
        for (const EntryKind kind : sections) {
            if (kind == wanted)
                break;
            row += m_plan.entries(kind).isEmpty() ? 0 : static_cast<int>(m_plan.entries(kind).size()) + 1;
        }
        return row;
    }

    EntryKind kindAt(int row) const
    {
        EntryKind found = sections.front();
        for (const EntryKind kind : sections) {
            if (!m_plan.entries(kind).isEmpty() && firstRowOf(kind) <= row)
                found = kind;
        }
        return found;
    }

    Plan m_plan;
    QHash<EntryId, Tally> m_tallies;
};

EntryList::EntryList(Document &document) : Panel(document), m_model(new EntryModel(this)), m_view(new QListView)
{
    m_view->setObjectName(u"entries"_s);
    m_view->setAccessibleName(u"Clusters and networks"_s);
    m_view->setModel(m_model);
    m_view->setItemDelegate(new EntryDelegate(this));
    m_view->setUniformItemSizes(true);
    m_view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(8, 6, 8, 4);
    column->addWidget(m_view);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex &index) {
        if (const Entry *entry = index.isValid() && !m_following ? m_model->entryAt(index.row()) : nullptr)
            this->document().select({entry->id});
    });
}

void EntryList::refresh()
{
    m_following = true;
    m_model->show(document().plan(), document().analysis().findings());
    if (const Entry *entry = document().selectedEntry())
        m_view->setCurrentIndex(m_model->index(m_model->rowOf(*entry)));
    m_view->viewport()->update();
    m_following = false;
}

} // namespace cidrplan
