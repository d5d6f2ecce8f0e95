#include "core/oracle.h"

#include <algorithm>
#include <cmath>

#include "text/chars.h"
#include "text/utf8.h"

namespace qieci {

struct Oracle::Text {
  explicit Text(std::string_view bytes) {
    for (std::string_view rest = bytes; !rest.empty();) {
      offsets.push_back(bytes.size() - rest.size());
      chars += fold(take_char(rest));
    }
    offsets.push_back(bytes.size());
    is_edge.assign(chars.size() + 1, true);
    for (std::size_t at = 0; at < chars.size();) {
      const std::size_t end = run_end(at);
      while (++at < end) is_edge[at] = false;
    }
  }

  bool has(std::size_t at, CharClass flag) const {
    return at < chars.size() && (classify(chars[at]) & flag) != 0;
  }

  std::size_t run_end(std::size_t at) const {
    std::size_t end = at + 1;
    while (has(at, kLetter) && has(end, kLetter)) ++end;
    while (has(at, kDigit) && (has(end, kDigit) || (has(end, kDot) && has(end + 1, kDigit)))) ++end;
    return end;
  }

  bool is_user_edge(std::size_t at) const {
    return is_edge[at] &&
           (at == 0 || at == chars.size() || !is_inside_teens(chars[at - 1], chars[at]));
  }

  std::u32string_view between(std::size_t begin, std::size_t end) const {
    return std::u32string_view(chars).substr(begin, end - begin);
  }

  std::u32string chars;
  std::vector<std::size_t> offsets;
  std::vector<bool> is_edge;
};

std::string to_utf8(std::u32string_view text) {
  std::string bytes;
  for (const char32_t c : text) append_char(c, bytes);
  return bytes;
}

std::vector<Described> describe(const Dictionary& dictionary, std::string_view text,
                                std::span<const Token> tokens) {
  std::vector<Described> described;
  std::string scratch;
  for (const Token& token : tokens) {
    described.push_back(
        {token.begin, token.end,
         std::string(dictionary.word(token.word, token.text_in(text), scratch)),
         std::string(dictionary.nature(token.word)),
         dictionary.nature_sets()[dictionary.nature_set_index(token.word)].of_user_words});
  }
  return described;
}

Oracle::Oracle(std::span<const Entry> base, std::span<const Entry> user)
    : base_(merge(base, "x")), user_(merge(user, "userDefine")) {
  for (const auto& [key, word] : base_) total_weight_ += word.weight;
}

Oracle::Words Oracle::merge(std::span<const Entry> entries, std::string_view default_nature) {
  Words words;
  for (const Entry& entry : entries) {
    Word& word =
        words.try_emplace(Text(entry.spelling).chars, Word{{}, std::string(default_nature)})
            .first->second;
    word.spelling = entry.spelling;
    if (!entry.natures.empty()) word.nature = entry.natures.back();
    if (entry.frequency) word.weight = std::max<std::uint64_t>(*entry.frequency, 1);
  }
  return words;
}

/// Longest first.
std::vector<std::size_t> Oracle::word_ends(const Words& words, const Text& text, std::size_t begin,
                                           std::size_t limit) {
  std::vector<std::size_t> ends;
  for (std::size_t end = begin + 1; end <= limit; ++end) {
    const auto next = words.lower_bound(text.between(begin, end));
    if (next == words.end() || !next->first.starts_with(text.between(begin, end))) break;
    if (next->first.size() == end - begin && text.is_edge[begin] && text.is_edge[end])
      ends.insert(ends.begin(), end);
  }
  return ends;
}

bool Oracle::fits(const Text& text, std::size_t begin, std::size_t end) const {
  if (end - begin > 2 || !std::ranges::all_of(text.between(begin, end), is_han)) return true;
  const std::size_t from = begin - std::min<std::size_t>(begin, 8);
  const std::size_t to = std::min(end + 8, text.chars.size());
  const auto log_of = [](std::uint64_t weight) {
    return static_cast<std::int64_t>(std::log(static_cast<double>(weight)) * 0x1p32);
  };
  // For each place, the best score from there on and where its first word ends.
  std::map<std::size_t, std::pair<std::int64_t, std::size_t>> best{{to, {0, to}}};
  for (std::size_t at = to; at-- > from;) {
    std::map<std::size_t, std::uint64_t> weights{{at + 1, 1}};
    for (const std::size_t word_end : word_ends(base_, text, at, to)) {
      if (word_end - at >= 3 && at <= begin && word_end >= end) continue;
      weights[word_end] = base_.find(text.between(at, word_end))->second.weight;
    }
    if (at == begin && end - begin == 2) weights[end] = std::max<std::uint64_t>(weights[end], 100);
    best[at] = {INT64_MIN, 0};
    for (const auto& [word_end, weight] : weights) {
      best[at] = std::max(
          best[at], {log_of(weight) - log_of(total_weight_) + best[word_end].first, word_end});
    }
  }
  std::vector<std::size_t> boundaries{from};
  while (boundaries.back() != to) boundaries.push_back(best[boundaries.back()].second);
  return std::ranges::count(boundaries, begin) + std::ranges::count(boundaries, end) == 2;
}

std::size_t Oracle::user_word_end(const Text& text, std::size_t begin) const {
  for (const std::size_t end : word_ends(user_, text, begin, text.chars.size())) {
    if (text.is_user_edge(begin) && text.is_user_edge(end) && fits(text, begin, end)) return end;
  }
  return begin;
}

void Oracle::cut_with_base(const Text& text, std::size_t begin, std::size_t limit,
                           std::vector<Described>& tokens) const {
  for (std::size_t end = 0; begin < limit; begin = end) {
    if (const auto ends = word_ends(base_, text, begin, limit); !ends.empty()) {
      end = ends.front();
      const Word& word = base_.find(text.between(begin, end))->second;
      tokens.push_back({text.offsets[begin], text.offsets[end], word.spelling, word.nature, false});
      continue;
    }
    end = text.run_end(begin);
    if (text.has(begin, kDigit) && end < limit && text.has(end, kPercent)) ++end;
    if (text.has(begin, kSpace)) continue;
    const char* nature = "x";
    if (text.has(begin, kLetter)) nature = "en";
    if (text.has(begin, kDigit)) nature = "m";
    if (text.has(begin, kPunctuation)) nature = "w";
    tokens.push_back(
        {text.offsets[begin], text.offsets[end], to_utf8(text.between(begin, end)), nature, false});
  }
}

std::vector<Described> Oracle::segment(std::string_view bytes) const {
  const Text text(bytes);
  std::vector<Described> tokens;
  std::size_t uncut = 0;
  for (std::size_t at = 0; at < text.chars.size();) {
    const std::size_t end = user_word_end(text, at);
    if (end == at) {
      ++at;
      continue;
    }
    cut_with_base(text, uncut, at, tokens);
    const Word& word = user_.find(text.between(at, end))->second;
    tokens.push_back({text.offsets[at], text.offsets[end], word.spelling, word.nature, true});
    uncut = at = end;
  }
  cut_with_base(text, uncut, text.chars.size(), tokens);
  return tokens;
}

}  // namespace qieci
