#include "job/job.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "io/dictionary_files.h"
#include "io/messages.h"

namespace qieci {
namespace {

constexpr std::size_t kMostNaturesListed = 100;

std::vector<RuleSpec> rules_of(const JobSpec& spec) {
  return spec.rules.empty() ? std::vector<RuleSpec>(1) : spec.rules;
}

std::vector<KeyTemplate> parse_keys(const JobSpec& spec, RecordFormat& format) {
  std::vector<KeyTemplate> keys;
  for (const RuleSpec& rule : rules_of(spec)) {
    const Value source = rule.key.value_or(Value{"{word}", "the rule without a key"});
    keys.emplace_back(source, format);
    if (keys.back().key_field_count() != keys.front().key_field_count()) {
      source.refuse(fmt::format(
          "this key has {} but the first rule's has {}; give all keys the same number",
          counted(keys.back().key_field_count(), "field"), keys.front().key_field_count()));
    }
  }
  return keys;
}

std::vector<DictionaryFile> files_of(const ManyValues& arguments) {
  std::vector<DictionaryFile> files;
  for (const Value& argument : arguments) files.push_back(DictionaryFile::parse(argument.text));
  return files;
}

Dictionary load_dictionary(const JobSpec& spec, Encoding encoding,
                           std::span<const SynonymGroup> synonyms) {
  const auto load = [&](const ManyValues& arguments) {
    return load_lexicon(files_of(arguments), encoding, print_warning);
  };
  Lexicon base = spec.dicts.empty() ? Lexicon::builtin() : load(spec.dicts);
  return Dictionary(std::move(base),
                    spec.user_dicts.empty() ? std::nullopt : std::optional(load(spec.user_dicts)),
                    synonyms);
}

/// Such a group would silently miss every rule that names a nature.
void warn_of_groups_without_nature(const Dictionary& dictionary,
                                   std::span<const SynonymGroup> groups) {
  const auto lacks_nature = [&](const SynonymGroup& group) {
    const Entry first = dictionary.entry(dictionary.find(group.words[0])[0]);
    return first.natures.empty() &&
           group.source.substr(0, group.source.rfind(':')).ends_with(first.source);
  };
  const auto first = std::ranges::find_if(groups, lacks_nature);
  if (first == groups.end()) return;
  print_warning(
      fmt::format("{}: \"{}\" is in no dictionary, so its group has the nature userDefine ({} in "
                  "all); start each line with a word of your dictionary",
                  first->source, first->words[0],
                  counted(static_cast<std::uint64_t>(std::ranges::count_if(groups, lacks_nature)),
                          "such group")));
}

bool glob_matches(const Value& glob, std::string_view nature) {
  return glob.text == nature || ::fnmatch(glob.text.c_str(), std::string(nature).c_str(), 0) == 0;
}

bool any_matches(const ManyValues& globs, std::string_view nature) {
  return std::ranges::any_of(globs, [&](const Value& glob) { return glob_matches(glob, nature); });
}

/// Those of user words first, since the user most likely meant one of them.
std::vector<std::string_view> natures_at_hand(const Dictionary& dictionary) {
  std::vector<std::string_view> natures;
  std::set<std::string_view> seen;
  for (const bool of_user_words : {true, false}) {
    const auto first = static_cast<std::ptrdiff_t>(natures.size());
    for (const NatureSet& set : dictionary.nature_sets()) {
      if (set.of_user_words != of_user_words) continue;
      for (const std::string_view nature : set.natures) {
        if (seen.insert(nature).second) natures.push_back(nature);
      }
    }
    std::sort(natures.begin() + first, natures.end());
  }
  return natures;
}

void require_match(const Value& glob, std::span<const std::string_view> natures) {
  if (std::ranges::any_of(natures,
                          [&](std::string_view nature) { return glob_matches(glob, nature); }))
    return;
  const auto listed = natures.first(std::min(natures.size(), kMostNaturesListed));
  glob.refuse(
      fmt::format("\"{}\" matches no nature. -u FILE:NATURE gives one to a plain word "
                  "list. The dictionaries have: {}{}",
                  glob.text, fmt::join(listed, " "), listed.size() < natures.size() ? " ..." : ""));
}

}  // namespace

JobShape::JobShape(const JobSpec& spec)
    : format(spec),
      keys(parse_keys(spec, format)),
      mode(mode_named(spec.mode)),
      dictionary_encoding(encoding_named(spec.dict_encoding)) {}

std::size_t Job::dictionary_bytes() const {
  const Lexicon* user = dictionary_.user();
  return dictionary_.base().image().size() + (user != nullptr ? user->image().size() : 0);
}

Job::Job(const JobSpec& spec, DefaultTokens default_tokens)
    : shape_(spec),
      synonyms_(load_synonyms(files_of(spec.synonyms), shape_.dictionary_encoding)),
      dictionary_(load_dictionary(spec, shape_.dictionary_encoding, synonyms_)),
      stop_words_(dictionary_,
                  load_word_list(files_of(spec.stop_words), shape_.dictionary_encoding)),
      takes_every_token_(stop_words_.empty()) {
  if (!spec.user_dicts.empty()) warn_of_groups_without_nature(dictionary_, synonyms_);
  for (const ManyValues* arguments :
       {&spec.dicts, &spec.user_dicts, &spec.synonyms, &spec.stop_words}) {
    for (const DictionaryFile& file : files_of(*arguments)) dictionary_paths_.push_back(file.path);
  }
  match_rules(spec, default_tokens);
}

void Job::match_rules(const JobSpec& spec, DefaultTokens default_tokens) {
  const std::vector<RuleSpec> rules = rules_of(spec);
  const std::vector<std::string_view> natures = natures_at_hand(dictionary_);
  for (const Value& glob : spec.skip_natures) require_match(glob, natures);
  for (const RuleSpec& rule : rules) {
    for (const Value& glob : rule.natures) require_match(glob, natures);
  }
  for (const NatureSet& set : dictionary_.nature_sets()) {
    std::vector<Match>& matches = matches_.emplace_back();
    const bool is_skipped = std::ranges::any_of(set.natures, [&](std::string_view nature) {
      return any_matches(spec.skip_natures, nature);
    });
    for (std::size_t rule = 0; rule < rules.size() && !is_skipped; ++rule) {
      const auto last =
          std::find_if(set.natures.rbegin(), set.natures.rend(), [&](std::string_view nature) {
            if (!rules[rule].natures.empty()) return any_matches(rules[rule].natures, nature);
            return default_tokens == DefaultTokens::kAll || nature != kPunctuationNature;
          });
      if (last != set.natures.rend()) matches.push_back({rule, *last});
    }
    if (!matches.empty() && !set.of_user_words) takes_only_user_words_ = false;
    if (matches.empty() && !set.natures.empty()) takes_every_token_ = false;
  }
}

}  // namespace qieci
