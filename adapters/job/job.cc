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

Lexicon load(const ManyValues& arguments, const JobSpec& spec) {
  std::vector<DictionaryFile> files;
  for (const Value& argument : arguments) files.push_back(DictionaryFile::parse(argument.text));
  return load_lexicon(files, encoding_named(spec.dict_encoding), print_warning);
}

bool glob_matches(const Value& glob, std::string_view nature) {
  return glob.text == nature || ::fnmatch(glob.text.c_str(), std::string(nature).c_str(), 0) == 0;
}

bool rule_takes(const RuleSpec& rule, std::string_view nature) {
  if (rule.natures.empty()) return nature != kPunctuationNature;
  return std::ranges::any_of(rule.natures,
                             [&](const Value& glob) { return glob_matches(glob, nature); });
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

JobShape::JobShape(const JobSpec& spec) : format(spec), keys(parse_keys(spec, format)) {
  encoding_named(spec.dict_encoding);
  if (spec.mode && spec.mode->text != "fmm") spec.mode->refuse("the only mode is fmm");
}

Lexicons::Lexicons(const JobSpec& spec)
    : base(spec.dicts.empty() ? Lexicon::builtin() : load(spec.dicts, spec)) {
  if (!spec.user_dicts.empty()) user = load(spec.user_dicts, spec);
}

std::size_t Job::dictionary_bytes() const {
  return lexicons_.base.image().size() + (lexicons_.user ? lexicons_.user->image().size() : 0);
}

Job::Job(const JobSpec& spec)
    : shape_(spec), lexicons_(spec), dictionary_(lexicons_.base, lexicons_.user) {
  for (const ManyValues* arguments : {&spec.dicts, &spec.user_dicts}) {
    for (const Value& argument : *arguments)
      dictionary_paths_.push_back(DictionaryFile::parse(argument.text).path);
  }
  match_rules(rules_of(spec));
}

void Job::match_rules(std::span<const RuleSpec> rules) {
  const std::vector<std::string_view> natures = natures_at_hand(dictionary_);
  for (const RuleSpec& rule : rules) {
    for (const Value& glob : rule.natures) require_match(glob, natures);
  }
  for (const NatureSet& set : dictionary_.nature_sets()) {
    std::vector<Match>& matches = matches_.emplace_back();
    for (std::size_t rule = 0; rule < rules.size(); ++rule) {
      const auto last =
          std::find_if(set.natures.rbegin(), set.natures.rend(),
                       [&](std::string_view nature) { return rule_takes(rules[rule], nature); });
      if (last != set.natures.rend()) matches.push_back({rule, *last});
    }
    if (!matches.empty() && !set.of_user_words) takes_only_user_words_ = false;
  }
}

}  // namespace qieci
