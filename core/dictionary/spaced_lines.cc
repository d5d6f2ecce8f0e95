#include "dictionary/spaced_lines.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "qieci/error.h"
#include "qieci/text.h"

namespace qieci {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_letter(char c) { return is_upper(c) || (c >= 'a' && c <= 'z'); }
bool is_tag_char(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

bool is_number(std::string_view field) {
  return !field.empty() && std::ranges::all_of(field, is_digit);
}
bool is_tag(std::string_view field) { return !field.empty() && is_letter(field[0]); }
bool is_capitalised(std::string_view tag) { return !tag.empty() && is_upper(tag[0]); }

/// Channels and models have such numbers more often than frequency lists do.
bool is_small(std::string_view number) { return !number.empty() && number.size() <= 2; }

/// Removes and returns the tag characters after the last whitespace of `line`. Returns nothing if
/// it does not end that way.
std::string_view take_last_field(std::string_view& line) {
  std::size_t start = line.size();
  while (start > 0 && is_tag_char(line[start - 1])) --start;
  const std::string_view before = trim(line.substr(0, start));
  if (start == line.size() || before.size() == start) return {};
  const std::string_view field = line.substr(start);
  line = before;
  return field;
}

[[noreturn]] void refuse(std::string_view line) {
  throw Error(
      fmt::format("cannot tell where the word ends in \"{}\"; separate word, nature and "
                  "frequency with tabs, or end the line with a tab if it is all one word",
                  line));
}

}  // namespace

SpacedLines::Tail SpacedLines::find_tail(std::string_view line) {
  reversed_fields_.clear();
  Tail tail{kNone, line, {}, {}, false};
  const auto take_two = [&](std::string_view& rest) {
    const std::string_view second = take_last_field(rest);
    return std::pair{take_last_field(rest), second};
  };

  std::string_view rest = line;
  auto [first, second] = take_two(rest);
  if (is_tag(first) && is_number(second)) {
    while (is_tag(first) && is_number(second)) {
      tail = {kTagNumberPairs, rest, second, first, false};
      reversed_fields_.insert(reversed_fields_.end(), {second, first});
      std::tie(first, second) = take_two(rest);
    }
  } else if (is_number(first) && is_tag(second)) {
    tail = {kNumberTag, rest, first, second, false};
    reversed_fields_ = {second, first};
  } else if (is_number(second) || is_tag(second)) {
    take_last_field(line);
    tail = is_tag(second) ? Tail{kTag, line, {}, second, false}
                          : Tail{kNumber, line, second, {}, false};
    reversed_fields_ = {second};
  }
  tail.is_clear = tail.shape != kNone && static_cast<unsigned char>(tail.word.back()) >= 0x80;
  return tail;
}

void SpacedLines::survey(std::string_view line) {
  ++line_count_;
  const Tail tail = find_tail(line);
  if (tail.shape == kNone) return;
  ++tail_count_;
  if (!tail.number.empty()) ++number_count_;
  if (is_small(tail.number)) ++small_number_count_;
  if (!tail.is_clear) return;
  ++clear_tail_count_;
  clear_shapes_ |= tail.shape;
  if (is_capitalised(tail.tag)) clear_capitalised_tags_.insert(tail.tag);
}

bool SpacedLines::lines_have_tails() const {
  return 2 * tail_count_ > line_count_ ||
         (2 * clear_tail_count_ == line_count_ && clear_capitalised_tags_.empty());
}

bool SpacedLines::may_belong_to_word(const Tail& tail) const {
  if (tail.is_clear) return false;
  // `BBC News`
  if (is_capitalised(tail.tag) && !clear_capitalised_tags_.contains(tail.tag) &&
      (tail.shape == kTag || is_small(tail.number))) {
    return true;
  }
  switch (tail.shape) {
    case kNumberTag:  // `iPhone 15 pro` among lines of `word tag`
      return clear_shapes_ == kTag;
    case kTagNumberPairs:  // `Nova Kids 500` among lines of `word frequency`
      return (clear_shapes_ & kNumber) != 0 && (clear_shapes_ & kTagNumberPairs) == 0;
    case kNumber:  // `CCTV 13` where nothing else looks like a frequency
      return clear_shapes_ == kTag || (clear_shapes_ == 0 && small_number_count_ == number_count_);
    default:
      return false;
  }
}

bool SpacedLines::repeats_word_with_other_number(const Tail& tail) {
  // Real frequency lists repeat a few rare words, but they have large numbers too.
  const bool could_be_channel = tail.shape == kNumber || !tail.is_clear;
  if (!could_be_channel || !is_small(tail.number) || tail.shape == kTagNumberPairs) return false;
  if (tail.is_clear && small_number_count_ != number_count_) return false;
  return small_numbers_.try_emplace(tail.word, tail.number).first->second != tail.number;
}

bool SpacedLines::split(std::string_view line, std::vector<std::string_view>& fields) {
  const Tail tail = find_tail(line);
  if (lines_have_tails()) {
    if (may_belong_to_word(tail) || repeats_word_with_other_number(tail)) refuse(line);
    fields.push_back(tail.word);
    fields.insert(fields.end(), reversed_fields_.rbegin(), reversed_fields_.rend());
    return true;
  }
  const bool like_frequency = !tail.number.empty() && !is_small(tail.number);
  const bool like_nature = !tail.tag.empty() && !is_capitalised(tail.tag);
  const bool has_both = tail.shape == kNumberTag || tail.shape == kTagNumberPairs;
  if (tail.is_clear ? has_both && (like_frequency || like_nature) : like_frequency && like_nature) {
    refuse(line);
  }
  fields.push_back(line);
  return !tail.is_clear || !(like_frequency || like_nature);
}

}  // namespace qieci
