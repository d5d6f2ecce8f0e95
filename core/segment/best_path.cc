#include "segment/best_path.h"

#include <algorithm>

namespace qieci {
namespace {

constexpr std::uint32_t kUserWord = 1U << 8;
static_assert(kMaxWordLength < kUserWord);
static_assert(kWindowBytes / 4 >
              kLongestStretch + (2 * (kMaxWordLength + kContextChars + kMaxLanes)));

bool has_class(std::uint32_t word, CharClass flag) {
  return (char_word::class_of(word) & flag) != 0;
}

bool is_among(char32_t c, std::u32string_view set) {
  return set.find(c) != std::u32string_view::npos;
}

}  // namespace

BestPath::BestPath(const Kernels& kernels, const Layer& base, BaseWalk& base_walk)
    : kernels_(kernels), base_(base), base_walk_(base_walk) {
  for (std::size_t k = 0; k < kShortStep; ++k) {
    short_steps_.costs[k] = costs_[k].data();
    short_steps_.ids[k] = ids_[k].data();
  }
  short_steps_.has_others = has_others_.data();
}

/// Has length 0 if there is none.
BestPath::Step BestPath::numeral_at(std::size_t position) const {
  const std::uint32_t* words = text_.words + position;
  const std::uint32_t* chars = text_.chars + position;
  std::uint32_t length = 1;
  while (length <= kLongestNumeral && has_class(words[length], kNumeral)) ++length;
  Step step{};
  if (has_class(words[0], kNumeral)) {
    const bool is_tail = has_class(base_.chars[chars[-1]], kNumeral);
    step = {length, is_tail ? kNumeralTailCost : kNumeralCost, kDigit};
  } else if (has_class(words[0], kDigit)) {  // 3.5万, but not 5千米
    const bool continues = text_.inside_run[position] != 0;
    step = {0, continues ? 0U : base_.index.costs.by_node[0], continues ? kInsideRunId : kDigit};
    for (std::uint32_t i = 1; i < std::min(length, 4U) && is_among(chars[i], U"百千万萬亿億");
         ++i) {
      if (!is_among(chars[i], U"百千")) step.length = i + 1;
    }
  }
  const bool is_step = step.length > 1 && step.length <= kLongestNumeral &&
                       text_.inside_run[position + step.length] == 0;
  return is_step ? step : Step{};
}

/// These are rare enough to be found again, instead of stored.
template <typename OnStep>
void BestPath::for_each_other_step(std::size_t position, OnStep on_step) const {
  if ((has_others_[position] & ~0xFFU) == kUserWord) {
    return on_step(Step{has_others_[position] & 0xFF, 0, ids_[0][position]});
  }
  Step numeral = numeral_at(position);
  if (text_.inside_run[position] == 0) {
    // The walk stops at the window's end, where the code is 0.
    const char_word::Codes codes{text_.words + position, base_.index.totals.longest_word};
    base_.index.trie.common_prefix_search(codes, [&](DoubleArray::Match match) {
      const auto length = static_cast<std::uint32_t>(match.length);
      const WordId id = Dictionary::kFirstEntryId + match.node;
      if (length == numeral.length) numeral.id = id;
      if (length > kShortStep && text_.inside_run[position + length] == 0) {
        on_step(Step{length, base_.index.costs.by_node[match.node], id});
      }
    });
  }
  if (numeral.length != 0) on_step(numeral);
}

std::size_t BestPath::reach_from(std::size_t position) const {
  std::size_t length = kShortStep;
  while (length > 1 && costs_[length - 1][position] == kNoStep) --length;
  if (has_others_[position] != 0) {
    for_each_other_step(position,
                        [&](Step step) { length = std::max<std::size_t>(length, step.length); });
  }
  return position + length;
}

std::size_t BestPath::last_uncrossed_gap(std::size_t from, std::size_t to) const {
  for (std::size_t at = to; at > from && at + longest_step_ > to;) {
    if (reach_from(--at) > to) to = at;
  }
  return to;
}

void BestPath::choose_steps(std::size_t begin, std::size_t end, Steps steps) {
  std::uint32_t* totals = totals_.data();
  std::fill_n(totals + end, longest_step_, 0);
  std::size_t other_count = 0;
  // The next four totals stay in registers, so that each step waits only for one sum and one
  // minimum.
  std::array<std::uint32_t, kShortStep> next{};
  for (std::size_t i = end; i-- > begin;) {
    std::uint32_t least =
        std::min({costs_[3][i] + next[3], costs_[2][i] + next[2], costs_[1][i] + next[1]});
    if (has_others_[i] != 0) [[unlikely]] {
      for_each_other_step(
          i, [&](Step step) { least = std::min(least, step.cost + totals[i + step.length]); });
      other_positions_[other_count++] = static_cast<std::uint32_t>(i);
    }
    totals[i] = std::min(least, costs_[0][i] + next[0]);
    next = {totals[i], next[0], next[1], next[2]};
  }
  kernels_.choose_short_steps(short_steps_, totals, begin, end, steps);
  for (const std::size_t i : std::span(other_positions_.data(), other_count)) {
    for_each_other_step(i, [&](Step step) {
      if (step.cost + totals[i + step.length] != totals[i] || step.length < steps.lengths[i])
        return;
      steps.lengths[i] = step.length;
      steps.ids[i] = step.id;
    });
  }
}

Path BestPath::choose(const Window& window, std::span<const UserHit> hits, LevelWalk& walk) {
  const std::size_t begin = window.begin();
  const Steps steps = base_walk_.start(window, hits, walk);
  text_ = base_walk_.text(window);
  kernels_.price_short_steps(base_.index.costs, text_, steps, begin, window.end(), short_steps_);
  longest_step_ = kLongestNumeral;
  base_walk_.finish(walk, [&](std::size_t position, std::size_t length, NodeIndex node) {
    if (length > kShortStep) {
      has_others_[position] = 1;
      longest_step_ = std::max(longest_step_, length);
      return;
    }
    std::uint32_t& cost = costs_[length - 1][position];
    cost = std::min<std::uint32_t>(cost, base_.index.costs.by_node[node]);
    ids_[length - 1][position] = Dictionary::kFirstEntryId + node;
  });
  for (const UserHit& hit : hits) {
    has_others_[hit.position] = kUserWord + hit.length;
    costs_[0][hit.position] = kNoStep;
    ids_[0][hit.position] = hit.word;
    longest_step_ = std::max<std::size_t>(longest_step_, hit.length);
  }

  const std::size_t limit = std::min(window.end(), window.size());
  std::size_t end = begin;
  while (end != limit) {
    const std::size_t to = std::min(end + kLongestStretch, limit);
    const std::size_t gap = to == window.size() ? to : last_uncrossed_gap(end, to);
    if (gap != end) {
      choose_steps(end, gap, steps);
      end = gap;
    } else if (to == end + kLongestStretch) {
      choose_steps(end, to, steps);
      while (end < to - (kLongestStretch / 2)) end += steps.lengths[end];
    } else {
      break;
    }
  }
  std::fill_n(steps.ids + end, kMaxLanes, kInsideRunId);
  std::fill_n(steps.lengths + end, kMaxLanes, 1);
  return {steps, end};
}

}  // namespace qieci
