#pragma once

#include "core/platforms/Cluster.h"

namespace cidrplan {

enum class ChangeKind : std::uint8_t { Added, Removed, Renamed, Moved, Grown, Shrunk, Changed };

/// What it takes to change a running cluster, from least to most.
enum class Grade : std::uint8_t { InPlace, ReplaceNodes, Rebuild };

struct Grading {
    Grade grade = Grade::Rebuild;
    QString reason;
    /// False if no source says, so that the grade is only the cautious one.
    bool isKnown = true;
};

/// One change to a running cluster, as it is put to the installer and the CNI.
struct Alteration {
    const Cluster &was;
    const Cluster &now;
    /// Masks come as `NodeMask` and `CniMask`, whatever their family.
    Key key;
    ChangeKind kind;
    /// Null for a setting, and on the side that lacks the range.
    const EffectiveRange *before = nullptr;
    const EffectiveRange *after = nullptr;

    bool isOf(std::initializer_list<Key> keys) const { return std::ranges::find(keys, key) != keys.end(); }
    bool renumbers() const { return isOf({Key::Pods, Key::Services}); }
    /// A further range, of a family that pods have already.
    bool addsPodRange() const
    {
        return key == now.podKey() && kind == ChangeKind::Added && was.has(was.podKey(), after->range.family());
    }
};

inline std::optional<Grading> gradeIf(bool applies, Grade grade, const QString &reason)
{
    return applies ? std::optional(Grading{grade, reason}) : std::nullopt;
}

} // namespace cidrplan
