#pragma once

#include "core/net/Range.h"

#include <string_view>
#include <variant>

namespace cidrplan {

enum class Notation : std::uint8_t { Cidr, FirstLast, Single };

struct ParsedRange {
    Range range;
    Notation notation = Notation::Cidr;
    /// The address as written, which for a CIDR may have host bits set.
    Address written;

    bool hasHostBits() const { return written != range.first; }
};

struct RangeError {
    /// The byte at fault, counted from 0; the length of the text if it ends too early.
    std::size_t offset = 0;
    std::string reason;
    /// The text is well formed for Kubernetes' own parser, but programs disagree about what it means.
    bool ambiguous = false;
};

using RangeResult = std::variant<ParsedRange, RangeError>;

/// Reads a CIDR, a single address, "first-last", or the IPv4 shorthand "10.0.0.200-250".
RangeResult parseRange(std::string_view text);

/// For ranges that are part of the program. Throws std::bad_variant_access if the text is not a range.
Range knownRange(std::string_view text);

} // namespace cidrplan
