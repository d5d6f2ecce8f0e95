#include "tools/gold_corpus.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "job/lines.h"
#include "job/records.h"
#include "job/source.h"
#include "qieci/segmenter.h"

namespace qieci {
namespace {

GoldWord split_off_nature(std::string_view token) {
  const std::size_t slash = token.rfind('/');
  if (slash == 0 || slash == std::string_view::npos) return {token, {}};
  // People's Daily brackets its compounds: `[中央/n 电视台/n]nt`.
  const std::string_view nature = token.substr(slash + 1, token.find(']', slash) - slash - 1);
  if (nature.empty() || std::isalpha(static_cast<unsigned char>(nature[0])) == 0)
    return {token, {}};
  const std::size_t bracket = slash > 1 && token[0] == '[' ? 1 : 0;
  return {token.substr(bracket, slash - bracket), nature};
}

/// A line has natures if most of its words do, so that `km/h` in a plain sentence stays whole.
std::vector<GoldWord> words_of(std::string_view spaced_line) {
  std::vector<std::string_view> tokens = split(spaced_line, " ");
  std::erase(tokens, "");
  std::vector<GoldWord> words(tokens.size());
  std::ranges::transform(tokens, words.begin(), split_off_nature);
  if (2 * static_cast<std::size_t>(std::ranges::count(words, "", &GoldWord::nature)) >=
      words.size()) {
    std::ranges::transform(tokens, words.begin(),
                           [](std::string_view token) { return GoldWord{token, {}}; });
  }
  return words;
}

struct WordUse {
  std::string spelling;
  std::uint64_t count = 0;
  std::map<std::string, std::uint64_t, std::less<>> by_nature;
};

/// Numbers, addresses, single symbols and untagged letters are tokens anyway, and an entry would
/// cost them their nature. Returns false for those.
bool complete(Entry& entry, const Dictionary& builtin, Segmenter& segmenter) {
  const auto is_control = [](unsigned char byte) { return byte < ' '; };
  if (count_code_points(entry.spelling) > kMaxWordLength ||
      std::ranges::any_of(entry.spelling, is_control))
    return false;
  const std::vector<Token> tokens = segmenter.segment(entry.spelling);
  if (tokens.size() == 1 && !Dictionary::has_entry(tokens[0].word)) {
    const std::string_view nature = builtin.nature(tokens[0].word);
    return nature == "x" || (nature == "en" && !entry.natures.empty());
  }
  if (std::ranges::all_of(tokens, [&](const Token& token) {
        return builtin.nature(token.word) == kPunctuationNature;
      })) {
    entry.natures = {kPunctuationNature};
  }
  return true;
}

}  // namespace

void read_gold_corpus(std::span<const Input> inputs, const OneValue& encoding,
                      const SentenceSink& sink) {
  JobSpec whole_lines;
  whole_lines.encoding = encoding;
  whole_lines.input_format = {"tsv", {}};
  const RecordFormat format(whole_lines);
  Records records(format);
  Tally tally(0, false);
  std::string line;
  bool has_two_words = false;
  std::uint64_t word_count = 0;
  std::uint64_t characters = 0;
  for (const Input& input : inputs) {
    Source source(input, {}, format, tally);
    for (Block block; source.next(block);) {
      source.finish(block, records.parse(block.text, source.layout()));
      for (std::size_t record = 0; record < records.size(); ++record) {
        line.clear();
        append_replacing_spaces(records.text(record), ' ', line);
        const std::vector<GoldWord> words = words_of(line);
        has_two_words |= words.size() > 1;
        word_count += words.size();
        for (const GoldWord& word : words) characters += count_code_points(word.text);
        sink(words);
      }
    }
  }
  constexpr std::uint64_t kLongestAverageWord = 8;
  if (!has_two_words || characters > kLongestAverageWord * word_count)
    throw Error(inputs[0].name() +
                ": this is not segmented; give text with spaces between its words");
}

Lexicon lexicon_from_corpus(std::span<const Input> inputs, const OneValue& encoding) {
  std::map<std::string, WordUse> words;  // By folded spelling.

  read_gold_corpus(inputs, encoding, [&](std::span<const GoldWord> sentence) {
    for (const GoldWord& word : sentence) {
      WordUse& known = words[folded(word.text)];
      if (known.count++ == 0) known.spelling = word.text;
      if (!word.nature.empty()) ++known.by_nature[std::string(word.nature)];
    }
  });

  const Dictionary builtin;
  Segmenter segmenter(builtin);
  const std::string source = std::filesystem::path(inputs[0].name()).filename();
  LexiconBuilder builder;
  for (const auto& [key, word] : words) {
    Entry entry{word.spelling, {}, word.count, source};
    for (const auto& [nature, count] : word.by_nature) entry.natures.emplace_back(nature);
    std::ranges::stable_sort(entry.natures, {}, [&, &use = word](std::string_view nature) {
      return use.by_nature.find(nature)->second;
    });
    if (complete(entry, builtin, segmenter)) builder.add(entry);
  }
  return builder.build();
}

}  // namespace qieci
