#include "segment/base_walk.h"

#include <algorithm>

namespace qieci {

BaseWalk::BaseWalk(const Kernels& kernels, const Layer& base) : kernels_(kernels), base_(base) {
  words_.data()[-1] = base.chars['\n'];
}

Steps BaseWalk::start(const Window& window, std::span<const UserHit> hits, LevelWalk& walk) {
  const std::size_t padded_size = window.size() + kMaxLanes + 1;
  kernels_.look_up(base_.chars.data(), window.chars(), padded_size, words_.data());
  kernels_.mark_runs(words_.data(), padded_size, inside_run_.data());
  // No base word, and no number's percent sign, can reach across a blank.
  for (const UserHit& hit : hits)
    words_[hit.position] = words_[hit.position + hit.length - 1] = kBlank;

  const Steps steps{lengths_.data(), ids_.data()};
  kernels_.start_base_walks(base_.index.trie, words_.data(), inside_run_.data(), window.begin(),
                            window.end(), steps, walk.walks());
  return steps;
}

Path BaseWalk::match_forward(const Window& window, std::span<const UserHit> hits, LevelWalk& walk) {
  const Steps steps = start(window, hits, walk);
  finish(walk, [&](std::size_t position, std::size_t length, NodeIndex node) {
    lengths_[position] = static_cast<std::uint32_t>(length);
    ids_[position] = Dictionary::kFirstEntryId + node;
  });
  take_user_words(hits, steps);
  std::fill_n(&ids_[window.size()], kMaxLanes, kInsideRunId);
  return {steps, window.end()};
}

}  // namespace qieci
