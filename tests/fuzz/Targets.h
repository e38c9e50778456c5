#pragma once

#include <QByteArray>
#include <QMap>

namespace cidrplan::fuzz {

/// Feeds any bytes to one reader. Throws std::logic_error if the reader breaks a promise; a refusal is no fault.
using Target = void (*)(const QByteArray &bytes);

const QMap<QString, Target> &targets();

} // namespace cidrplan::fuzz
