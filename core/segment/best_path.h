#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "segment/base_walk.h"

namespace qieci {

inline constexpr std::size_t kLongestNumeral = 40;
inline constexpr std::uint32_t kNumeralCost = 9 * kCostScale;
inline constexpr std::uint32_t kNumeralTailCost =
    12 * kCostScale;  ///< After another numeral character.

/// A gap that no step crosses is on every path, so the text between two is read by itself. Where
/// there is none for this many characters, they are read and the first half of that reading stands.
inline constexpr std::size_t kLongestStretch = 512;

/// Chooses the cheapest path through a window's base words, unknown words and numerals.
class BestPath {
 public:
  BestPath(const Kernels& kernels, const Layer& base, BaseWalk& base_walk);
  BestPath(const BestPath&) = delete;
  BestPath& operator=(const BestPath&) = delete;

  std::size_t lookahead() const { return std::max(base_walk_.lookahead(), kLongestNumeral + 3); }

  /// The steps last until the next call.
  Path choose(const Window& window, std::span<const UserHit> hits, LevelWalk& walk);

 private:
  struct Step {
    std::uint32_t length;
    std::uint32_t cost;
    WordId id;
  };

  template <typename OnStep>
  void for_each_other_step(std::size_t position, OnStep on_step) const;
  Step numeral_at(std::size_t position) const;
  std::size_t reach_from(std::size_t position) const;
  /// In `(from, to]`, or else `from`.
  std::size_t last_uncrossed_gap(std::size_t from, std::size_t to) const;
  void choose_steps(std::size_t begin, std::size_t end, Steps steps);

  const Kernels& kernels_;
  const Layer& base_;
  BaseWalk& base_walk_;
  BaseText text_{};
  std::size_t longest_step_ = 0;  ///< In this window, or more.
  std::array<WindowArray<std::uint32_t>, kShortStep> costs_;
  std::array<WindowArray<WordId>, kShortStep> ids_;
  /// 0, `kUserWord` plus its length, or anything else where a numeral or a long word may start.
  WindowArray<std::uint32_t> has_others_;
  ShortSteps short_steps_{};
  /// The least cost from each position on. Steps may land past the window's end.
  std::array<std::uint32_t, kWindowBytes + kMaxWordLength + (4 * kMaxLanes)> totals_{};
  WindowArray<std::uint32_t> other_positions_;
};

}  // namespace qieci
