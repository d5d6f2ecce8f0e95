#pragma once

#include <cstdint>
#include <span>

#include "dictionary/dictionary_impl.h"
#include "segment/level_walk.h"
#include "segment/user_words.h"
#include "segment/window.h"

namespace qieci {

/// Chooses the step at each position by forward maximum matching: rules 5 and 6.
class ForwardMatcher {
 public:
  ForwardMatcher(const Kernels& kernels, const Layer& base) : kernels_(kernels), base_(base) {}

  /// How many characters past a position can affect the step there, user words aside.
  std::size_t lookahead() const { return base_.index.totals.longest_word + 2; }

  /// The steps for `[window.begin(), window.end())`, which last until the next call. A path
  /// through them takes every one of `hits`.
  Steps choose_steps(const Window& window, std::span<const UserHit> hits, LevelWalk& walk);

 private:
  const Kernels& kernels_;
  const Layer& base_;
  WindowArray<std::uint32_t> words_;
  WindowArray<std::uint32_t> inside_run_;
  WindowArray<std::uint32_t> lengths_;
  WindowArray<WordId> ids_;
};

}  // namespace qieci
