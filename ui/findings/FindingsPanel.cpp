#include "ui/findings/FindingsPanel.h"

#include "core/analysis/Fixes.h"
#include "core/analysis/NewEntries.h"
#include "ui/common/Prompts.h"
#include "ui/findings/RuleHelp.h"

#include <QInputDialog>
#include <QKeyEvent>
#include <QScrollBar>

namespace cidrplan {
namespace {

constexpr qsizetype rowsPerPage = 30;

} // namespace

FindingsPanel::FindingsPanel(Document &document)
    : Panel(document), m_scroll(new QScrollArea), m_rowsLayout(new QVBoxLayout),
      m_allClear((new TextLabel(textFont(), &Theme::good))->wrapping()), m_more(linkButton({})),
      m_unchecked((new TextLabel(textFont(12), &Theme::muted))->wrapping()), m_mostRows(rowsPerPage)
{
    makeCard();
    auto *title = new TextLabel(textFont(13, true));
    title->setText(u"Findings"_s);
    m_unchecked->setObjectName(u"notChecked"_s);
    m_unchecked->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_unchecked->setToolTip(
        u"Keys that are missing, or that no rule judges. \"clusters\" means that clusters are not compared with each other."_s);
    auto *header = new QHBoxLayout;
    header->setContentsMargins(13, 8, 12, 7);
    header->addWidget(title);
    header->addWidget(m_unchecked, 1);

    auto *content = new QWidget;
    content->setObjectName(u"scrolled"_s);
    auto *list = new QVBoxLayout(content);
    list->setContentsMargins(0, 0, 0, 0);
    list->setSpacing(0);
    m_allClear->setText(u"Nothing is wrong in what was checked."_s);
    m_allClear->setContentsMargins(13, 4, 12, 4);
    list->addLayout(m_rowsLayout);
    list->addWidget(m_allClear);
    list->addWidget(m_more, 0, Qt::AlignHCenter);
    list->addStretch(1);
    m_scroll->setWidget(content);
    m_scroll->setWidgetResizable(true);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(1, 0, 1, 5);
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(m_scroll, 1);

    connect(m_more, &QPushButton::clicked, this, [this] {
        m_mostRows += rowsPerPage;
        refresh();
    });
    // Finding a fix means trying it out, so that is done only for rows in view, and once the input lets up.
    m_fixesDue.setSingleShot(true);
    m_fixesDue.setInterval(40);
    connect(&m_fixesDue, &QTimer::timeout, this, &FindingsPanel::showFixesInView);
    connect(m_scroll->verticalScrollBar(), &QScrollBar::valueChanged, &m_fixesDue, qOverload<>(&QTimer::start));
    connect(m_scroll->verticalScrollBar(), &QScrollBar::rangeChanged, &m_fixesDue, qOverload<>(&QTimer::start));
}

FindingRow *FindingsPanel::rowAt(qsizetype index)
{
    if (index < m_rows.size())
        return m_rows[index];
    auto *row = new FindingRow;
    m_rowsLayout->addWidget(row);
    QWidget *before = m_rows.isEmpty() ? static_cast<QWidget *>(m_scroll) : m_rows.last()->findChild<QPushButton *>();
    m_rows.append(row);
    setTabOrder(before, row);
    setTabOrder(row, row->findChild<QPushButton *>());
    connect(row, &FindingRow::chosen, this, [this, index] {
        if (index < document().analysis().findings().size())
            document().selectFinding(index);
    });
    connect(row, &FindingRow::fixRequested, this, [this, index] { applyFix(index); });
    connect(row, &FindingRow::fixPointedAt, this, [this, index](bool pointed) { propose(index, pointed); });
    connect(row, &FindingRow::helpRequested, this, [this, index] { explain(index); });
    connect(row, &FindingRow::waiverRequested, this, [this, index] { waive(index); });
    return row;
}

void FindingsPanel::refresh()
{
    const Analysis &analysis = document().analysis();
    const QList<Finding> &findings = analysis.findings();
    const qsizetype selected = document().selectedFinding();
    const qsizetype shown = std::min(findings.size(), std::max(m_mostRows, std::min(selected + 1, 20 * rowsPerPage)));
    for (qsizetype index = 0; index < std::max(shown, m_rows.size()); ++index) {
        FindingRow *row = rowAt(index);
        if (index < shown)
            row->showFinding(static_cast<int>(index) + 1, findings[index], index == selected);
        if (index >= shown || findings[index].remedies.isEmpty() || findings[index].isWaived())
            row->showFix(std::nullopt);
        row->setVisible(index < shown);
    }
    m_allClear->setVisible(findings.isEmpty());
    m_more->setVisible(shown < findings.size());
    m_more->setText(compose(u"Show more (%1 left)", findings.size() - shown));
    const ClusterReport *report = document().currentCluster();
    const QStringList keys = report != nullptr ? analysis.notChecked(*report) : QStringList();
    m_unchecked->setText(keys.isEmpty() ? QString() : compose(u"Not checked: %1", keys.join(u", ")));

    m_fixesShown.clear();
    m_fixesDue.start();
    // With no finding selected, the selected entry's first one is the one to see.
    const qsizetype wanted =
        selected >= 0 ? selected
                      : std::ranges::find(findings, document().selection().entry, &Finding::entry) - findings.begin();
    if (std::exchange(m_revealed, wanted) != wanted && wanted < shown)
        QTimer::singleShot(0, this, [this, wanted] { m_scroll->ensureWidgetVisible(m_rows[wanted], 0, 0); });
}

void FindingsPanel::showFixesInView()
{
    const Analysis &analysis = document().analysis();
    const int top = m_scroll->verticalScrollBar()->value();
    const int reach = 2 * m_scroll->viewport()->height();
    for (qsizetype index = 0; index < std::min(m_rows.size(), analysis.findings().size()); ++index) {
        FindingRow *row = m_rows[index];
        if (row->isHidden() || row->geometry().bottom() < top || row->y() > top + reach || m_fixesShown.contains(index))
            continue;
        m_fixesShown.insert(index);
        row->showFix(findFix(analysis, analysis.findings()[index]));
    }
}

void FindingsPanel::propose(qsizetype index, bool pointed)
{
    const Analysis &analysis = document().analysis();
    const std::optional<Fix> fix =
        pointed && index < analysis.findings().size() ? findFix(analysis, analysis.findings()[index]) : std::nullopt;
    document().setProposal(fix ? std::optional(edited(analysis.plan(), fix->edits)) : std::nullopt);
}

bool FindingsPanel::mayRenumber(const QStringList &clusters, const QString &what)
{
    return ask(this,
               compose(u"%1 %2 running. Renumber anyway?", oneLine(listed(clusters)),
                       clusters.size() == 1 ? u"is"_s : u"are"_s),
               compose(u"%1 cannot be done in place: it takes new nodes or a new cluster.", what),
               {u"Renumber"_s, u"Cancel"_s}) == 0;
}

void FindingsPanel::applyFix(qsizetype index)
{
    if (index < 0 || index >= document().analysis().findings().size())
        return;
    const Finding seen = document().analysis().findings()[index];
    document().settle();
    // Settling takes in half-typed text, which may have changed the findings.
    const Analysis analysis = document().analysis();
    const auto finding =
        std::ranges::find_if(analysis.findings(), [&](const Finding &each) { return isSameFault(each, seen); });
    const std::optional<Fix> fix = finding != analysis.findings().end() ? findFix(analysis, *finding) : std::nullopt;
    if (fix && (!needsConsent(analysis, *finding, *fix) || mayRenumber({finding->cluster}, excerpt(fix->title))))
        document().change(fix->title, edited(analysis.plan(), fix->edits));
}

void FindingsPanel::applyAllFixes()
{
    document().settle();
    FixRun run = fixEverything(document().analysis(), false);
    QStringList running;
    for (const auto &[finding, fix] : std::as_const(run.withheld))
        running.append(finding.cluster);
    running.removeDuplicates();
    if (!running.isEmpty() && mayRenumber(running, counted(run.withheld.size(), u"fix", u"fixes")))
        run = fixEverything(run.result, true);
    document().change(u"Fix All"_s, run.result.plan());
}

void FindingsPanel::waive(qsizetype index)
{
    if (index < 0 || index >= document().analysis().findings().size())
        return;
    const Finding finding = document().analysis().findings()[index];
    document().settle();
    const QString reason =
        QInputDialog::getText(this, u"Waive a Finding"_s, compose(u"Why is this %1 acceptable?", finding.rule))
            .trimmed();
    if (reason.isEmpty())
        return;
    Plan plan = document().plan();
    plan.add(waiverFor(finding, reason));
    document().change(u"Waive Finding"_s, plan);
}

void FindingsPanel::explain(qsizetype index)
{
    showRuleHelp(window(), document().analysis().findings().value(index).rule);
}

void FindingsPanel::selectNext(int step)
{
    const qsizetype count = document().analysis().findings().size();
    if (count == 0)
        return;
    const qsizetype current = document().selectedFinding();
    const qsizetype next = current < 0 ? 0 : (current + step + count) % count;
    document().selectFinding(next);
    if (next < m_rows.size())
        m_rows[next]->setFocus();
}

void FindingsPanel::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up)
        selectNext(event->key() == Qt::Key_Down ? 1 : -1);
    else
        Panel::keyPressEvent(event);
}

} // namespace cidrplan
