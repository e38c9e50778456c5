#include "ui/map/Picture.h"

#include "ui/common/Widgets.h"
#include "ui/map/MapPainter.h"

#include <QPainter>
#include <QTextLayout>

#include <cmath>

namespace cidrplan {
namespace {

constexpr double usualWidth = 1000;
constexpr double widestMap = 4000;
constexpr double tallestMap = 12'000;
constexpr qsizetype mostLines = 100;
constexpr double margin = 14;

MapScope scopeOf(const Analysis &analysis, EntryId onlyCluster)
{
    constexpr qsizetype mostOpenClusters = 40;
    if (onlyCluster != EntryId::None)
        return {.clusters = {onlyCluster}};
    return {.folded = analysis.clusters().size() > mostOpenClusters};
}

/// Runs twice: once without a painter to measure, then to paint.
class Sheet {
public:
    Sheet(const Analysis &analysis, const Theme &theme, EntryId onlyCluster)
        : m_analysis(analysis), m_theme(theme), m_only(onlyCluster),
          m_model(MapModel::of(analysis, scopeOf(analysis, onlyCluster)))
    {
        const double needed = std::max(usualWidth, std::round(widthFor(axesFor(m_model, usualWidth))));
        m_width = std::min(needed, widestMap);
        m_layout = layOut(m_model, axesFor(m_model, m_width), m_width);
        m_isCut = needed > widestMap || m_layout.height > tallestMap;
        for (qsizetype index = 0; index < analysis.findings().size(); ++index) {
            const Finding &finding = analysis.findings()[index];
            if (isShown(finding.entry()) || std::ranges::any_of(finding.subjects, [&](const Subject &each) {
                    return each.place.entry == m_only;
                })) {
                m_findings.append(finding);
                m_numbers.append(static_cast<int>(index) + 1);
            }
        }
    }

    QSizeF draw(QPainter *painter)
    {
        m_painter = painter;
        m_y = margin;
        const Tally tally = Tally::of(m_findings);
        const QString &name = m_analysis.plan().name;
        paragraph(name.isEmpty() ? u"Address plan"_s : oneLine(name), textFont(18, true), m_theme.text);
        const QColor verdict = tally.warnings > 0 ? m_theme.warning : m_theme.good;
        paragraph(tally.text(), textFont(13, true), tally.errors > 0 ? m_theme.error : verdict);
        rule();
        drawMap();
        rule();
        drawFindings();
        drawClusters();
        return {m_width, std::ceil(m_y + margin)};
    }

private:
    bool isShown(EntryId entry) const
    {
        return m_only == EntryId::None || entry == m_only || m_analysis.cluster(entry) == nullptr;
    }

    void paragraph(const QString &text, const QFont &font, const QColor &colour, double indent = 0)
    {
        QTextLayout layout(text, font);
        QTextOption option;
        option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        layout.setTextOption(option);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(m_width - 2 * margin - indent);
            line.setPosition({margin + indent, m_y});
            m_y += std::ceil(line.height()) + 2;
        }
        layout.endLayout();
        if (m_painter != nullptr) {
            m_painter->setPen(colour);
            layout.draw(m_painter, {});
        }
    }

    void rule()
    {
        if (m_painter != nullptr)
            m_painter->fillRect(QRectF(0, m_y + 7, m_width, 1), m_theme.line);
        m_y += 16;
    }

    void drawMap()
    {
        const QRectF exposed(0, 0, m_width, std::min(m_layout.height, tallestMap));
        if (m_painter != nullptr) {
            m_painter->save();
            m_painter->translate(0, m_y);
            m_painter->setClipRect(exposed);
            paintMap(*m_painter, m_layout, m_theme, exposed);
            m_painter->setClipping(false);
            m_painter->translate(0, exposed.height());
        }
        m_y += exposed.height() + paintLegend(m_painter, legendOf(m_model, m_theme), m_theme, m_width);
        if (m_painter != nullptr)
            m_painter->restore();
        paragraph(u"Widths are compressed; order, nesting and overlap are exact."_s, textFont(12), m_theme.muted);
        if (m_isCut)
            paragraph(
                u"The map is too large for one picture and is cut off. Render one cluster at a time to see all of it."_s,
                textFont(13, true), m_theme.warning);
    }

    void drawFindings()
    {
        constexpr double indent = 36;
        for (qsizetype index = 0; index < std::min(m_findings.size(), mostLines); ++index) {
            const Finding &finding = m_findings[index];
            if (m_painter != nullptr)
                paintBadge(*m_painter, {QPointF(margin, m_y), badgeSize(m_numbers[index])}, m_numbers[index],
                           finding.severity, m_theme);
            paragraph(finding.headline(), textFont(13, true), m_theme.text, indent);
            paragraph(compose(u"%1. %2", capitalised(severityName(finding.severity)), finding.outlook()), textFont(12),
                      m_theme.muted, indent);
            m_y += 8;
        }
        if (m_findings.size() > mostLines)
            paragraph(compose(u"%1 more findings are not shown.", m_findings.size() - mostLines), textFont(13, true),
                      m_theme.warning);
    }

    void drawClusters()
    {
        qsizetype count = 0;
        for (const auto &report : m_analysis.clusters()) {
            if (!isShown(report->cluster.entry.id) || ++count > mostLines)
                continue;
            const QStringList keys = m_analysis.notChecked(*report);
            const QString unchecked = keys.isEmpty() ? QString() : compose(u" Not checked: %1.", keys.join(u", "));
            paragraph(compose(u"%1 %2.%3", oneLine(report->cluster.name()), report->capacity.sentence(), unchecked),
                      textFont(12), m_theme.muted);
        }
        if (count > mostLines)
            paragraph(compose(u"%1 more clusters are not listed.", count - mostLines), textFont(13, true),
                      m_theme.warning);
    }

    const Analysis &m_analysis;
    const Theme &m_theme;
    EntryId m_only;
    MapModel m_model;
    MapLayout m_layout;
    QList<Finding> m_findings;
    QList<int> m_numbers;
    double m_width = 0;
    bool m_isCut = false;
    QPainter *m_painter = nullptr;
    double m_y = 0;
};

} // namespace

QImage renderPicture(const Analysis &analysis, const Theme &theme, EntryId onlyCluster)
{
    Sheet sheet(analysis, theme, onlyCluster);
    const QSizeF size = sheet.draw(nullptr);
    // Most viewers refuse an image of many more pixels than this.
    const double scale = size.width() * size.height() <= 8e6 ? 2 : 1;
    QImage image((size * scale).toSize(), QImage::Format_RGB32);
    image.fill(theme.surface);
    QPainter painter(&image);
    painter.scale(scale, scale);
    sheet.draw(&painter);
    return image;
}

} // namespace cidrplan
