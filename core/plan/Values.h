#pragma once

#include "core/net/RangeParser.h"

#include <QDate>
#include <QString>

namespace cidrplan {

struct Version {
    int major = 1;
    int minor = 0;
    int patch = 0;

    /// "1.34.0".
    QString full() const;
    /// "1.34", or "1.34.3" if the patch is not 0.
    QString brief() const;
    auto operator<=>(const Version &) const = default;
};

/// The version of a cluster that names none. It never changes, so that saved plans keep their meaning.
inline constexpr Version assumedVersion{1, 34};

// Each reads a value as people type it, and gives nothing for text that is not one.

/// "1.34", "v1.34.3", "1.34.3+k3s1".
std::optional<Version> parseVersion(const QString &text);
/// "2000", "2,000", "2 000".
std::optional<Count> parseCount(const QString &text);
/// "24", "/24"; it may be out of bounds for either family.
std::optional<int> parseMaskLength(const QString &text);
/// "40", "12.5 %", "12,5".
std::optional<double> parsePercent(const QString &text);
/// "true", "No", "on".
std::optional<bool> parseTruth(const QString &text);
/// "2027-06-30", "30.06.2027", "30 June 2027". Not "06/07/2027", which is two different days.
std::optional<QDate> parseDate(const QString &text);

RangeResult parseRange(const QString &text);
/// Takes only what a plan takes, and allocates nothing for a range.
std::optional<ParsedRange> plainRange(QStringView text);
/// The range, if the text is one.
std::optional<Range> rangeIn(const QString &text);
/// "at character 12 ("."), an IPv4 address has only four parts".
QString describe(const RangeError &error, const QString &text);

} // namespace cidrplan
