#pragma once

#include "tests/support/Testing.h"

namespace cidrplan {

/// What the <text> elements hold, with no white space, since lines may break anywhere. Fails the test for bad XML.
QString textOfSvg(const QByteArray &svg);
/// The same for a PDF, as pdftotext reads it. A form feed ends each page.
QString textOfPdf(const QByteArray &pdf);
/// The phrases that such a text lacks, joined by "; ".
QString missingFrom(const QString &text, const QStringList &phrases);

} // namespace cidrplan
