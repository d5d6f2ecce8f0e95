#pragma once

#include <cstdint>
#include <span>

#include "dictionary/dictionary_impl.h"
#include "segment/level_walk.h"
#include "segment/user_words.h"
#include "segment/window.h"

namespace qieci {

/// The steps chosen for `[window.begin(), end)`. A path through them takes every user word.
struct Path {
  Steps steps;
  std::size_t end;
};

/// No base word reaches into a user word, so every path comes to its start.
inline void take_user_words(std::span<const UserHit> hits, Steps steps) {
  for (const UserHit& hit : hits) {
    steps.lengths[hit.position] = hit.length;
    steps.ids[hit.position] = hit.word;
  }
}

/// Finds the base words of a window around its user words. Every mode starts from this.
class BaseWalk {
 public:
  BaseWalk(const Kernels& kernels, const Layer& base);

  /// How many characters past a position can affect the words there, user words aside.
  std::size_t lookahead() const { return base_.index.totals.longest_word + 2; }

  /// Fills `text()`, and returns the steps of forward matching as if no word had more than two
  /// characters. Both last until the next call.
  Steps start(const Window& window, std::span<const UserHit> hits, LevelWalk& walk);
  BaseText text(const Window& window) const {
    return {window.chars(), words_.data(), inside_run_.data()};
  }

  /// Calls `on_word(position, length, node)` for each longer word, shortest first at each position.
  template <typename OnWord>
  void finish(LevelWalk& walk, OnWord on_word) const {
    walk.finish(kernels_, base_.index, words_.data(), 2,
                [&](std::size_t position, std::size_t length, NodeIndex node) {
                  if (inside_run_[position + length] == 0) on_word(position, length, node);
                });
  }

  /// All of the above for forward maximum matching, which takes the longest word.
  Path match_forward(const Window& window, std::span<const UserHit> hits, LevelWalk& walk);

 private:
  const Kernels& kernels_;
  const Layer& base_;
  WindowArray<std::uint32_t> words_;
  WindowArray<std::uint32_t> inside_run_;
  WindowArray<std::uint32_t> lengths_;
  WindowArray<WordId> ids_;
};

}  // namespace qieci
