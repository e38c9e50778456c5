#include "tests/fuzz/Targets.h"

#include <QDebug>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it.
extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size)
{
    using cidrplan::fuzz::targets;
    static const auto target = targets().value(qEnvironmentVariable("CIDRPLAN_FUZZ_TARGET"));
    if (target == nullptr) {
        qWarning() << "Set CIDRPLAN_FUZZ_TARGET to one of" << targets().keys();
        std::_Exit(2);
    }
    target(QByteArray(data, static_cast<qsizetype>(size)));
    return 0;
}
