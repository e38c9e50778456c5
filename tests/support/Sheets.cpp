#include "tests/support/Sheets.h"

#include <QProcess>
#include <QXmlStreamReader>

namespace cidrplan {
namespace {

QString packed(QString text)
{
    return text.remove(' ').remove('\n');
}

} // namespace

QString textOfSvg(const QByteArray &svg)
{
    QString text;
    QXmlStreamReader xml(svg);
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text")
            text += xml.readElementText();
    }
    if (xml.hasError())
        QTest::qFail(qPrintable(xml.errorString()), __FILE__, __LINE__);
    return packed(text);
}

QString textOfPdf(const QByteArray &pdf)
{
    QProcess process;
    process.start("pdftotext", {"-raw", "-", "-"});
    process.write(pdf);
    process.closeWriteChannel();
    if (!process.waitForFinished() || process.exitCode() != 0)
        QTest::qFail("pdftotext, from poppler-utils, is missing or cannot read the PDF", __FILE__, __LINE__);
    return packed(process.readAllStandardOutput());
}

QString missingFrom(const QString &text, const QStringList &phrases)
{
    QStringList missing = phrases;
    missing.removeIf([&](const QString &phrase) { return text.contains(packed(phrase)); });
    return missing.join("; ");
}

} // namespace cidrplan
