// How the most probable path is scored. A token's gain is what it saves over taking its characters
// one by one; a token that costs more is never taken.
#pragma once

#include <cstddef>
#include <cstdint>

namespace qieci::gains {

/// The gains of a position's tokens of 2 to this many characters share one word.
inline constexpr std::size_t kShortStep = 4;

/// A field holds a gain plus one, or 0 for no token.
inline constexpr int kFieldBits = 10;
inline constexpr std::uint32_t kField = (1U << kFieldBits) - 1;
constexpr int shift_for(std::size_t length) { return kFieldBits * static_cast<int>(length - 2); }

/// The unknown word of three characters is a name.
inline constexpr std::uint32_t kTripleIsName = 1U << 30;

/// A position's choice holds the length of its best token, and above that its lead: how much more
/// the best path from there gains than the best from the next position. So the greater of two
/// choices is the better, and a tie goes to the longer token.
inline constexpr int kLeadShift = 8;
inline constexpr std::int32_t kLength = (1 << kLeadShift) - 1;

}  // namespace qieci::gains
