#include "core/formats/registers/Register.h"

namespace cidrplan {

std::optional<Input> readRegister(const Text &, const QString &, const InputHints &)
{
    return std::nullopt;
}
std::optional<Input> readFreeText(const Text &, const QString &, const InputHints &)
{
    return std::nullopt;
}
void addRegister(Input &, const Input &) {}

} // namespace cidrplan
