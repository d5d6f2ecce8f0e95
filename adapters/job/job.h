#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "job/job_spec.h"
#include "job/key_template.h"
#include "job/record_format.h"
#include "job/stop_words.h"
#include "qieci/segmenter.h"

namespace qieci {

/// The part of a job that can be checked without reading a file.
struct JobShape {
  explicit JobShape(const JobSpec& spec);

  RecordFormat format;
  std::vector<KeyTemplate> keys;  ///< One for each rule.
  Mode mode;
  Encoding dictionary_encoding;
};

/// What a rule takes if it names no nature.
enum class DefaultTokens : std::uint8_t { kAllButPunctuation, kAll };

/// A job that has been checked and has its dictionaries loaded. Immutable and shared by threads.
class Job {
 public:
  /// A rule that takes some words.
  struct Match {
    std::size_t rule;
    std::string_view nature;  ///< The last of theirs that the rule matches.
  };

  /// Throws `Error` for any mistake, before any input is read.
  explicit Job(const JobSpec& spec,
               DefaultTokens default_tokens = DefaultTokens::kAllButPunctuation);

  const RecordFormat& format() const { return shape_.format; }
  std::span<const KeyTemplate> keys() const { return shape_.keys; }

  const std::vector<SynonymGroup>& synonyms() const { return synonyms_; }
  const StopWords& stop_words() const { return stop_words_; }
  const Dictionary& dictionary() const { return dictionary_; }
  /// For text from `Records`, which is known to be UTF-8.
  SegmenterOptions segmenter_options() const {
    return {.mode = shape_.mode, .leave_utf8_unchecked = true};
  }
  /// An upper bound on the memory that the dictionaries take.
  std::size_t dictionary_bytes() const;
  const std::vector<std::string>& dictionary_paths() const { return dictionary_paths_; }

  std::span<const Match> matches(WordId word) const {
    return matches_[dictionary_.nature_set_index(word)];
  }
  /// Whether no other token can match a rule.
  bool takes_only_user_words() const { return takes_only_user_words_; }
  /// Delivers at least the tokens that can match.
  void find_tokens(Segmenter& segmenter, std::string_view text, const TokenSink& sink) const {
    takes_only_user_words_ ? segmenter.find_user_words(text, sink) : segmenter.segment(text, sink);
  }
  bool takes_every_token() const { return takes_every_token_; }

 private:
  void match_rules(const JobSpec& spec, DefaultTokens default_tokens);

  JobShape shape_;
  std::vector<SynonymGroup> synonyms_;
  Dictionary dictionary_;
  StopWords stop_words_;
  std::vector<std::string> dictionary_paths_;
  std::vector<std::vector<Match>> matches_;  ///< By nature set.
  bool takes_only_user_words_ = true;
  bool takes_every_token_;
};

}  // namespace qieci
