#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "qieci/dictionary.h"
#include "qieci/text.h"

namespace qieci {

/// Words to leave out, compared after folding. Immutable.
class StopWords {
 public:
  StopWords(const Dictionary& dictionary, std::span<const std::string> words)
      : by_id_(words.empty() ? 0 : dictionary.word_id_limit()) {
    for (const std::string& word : words) {
      for (const WordId id : dictionary.find(word)) by_id_[id] = true;
      folded_.insert(folded(word));
    }
  }

  bool empty() const { return folded_.empty(); }
  const std::unordered_set<std::string>& words() const { return folded_; }

  /// `text` matters only for a token without an entry.
  bool contain(WordId word, std::string_view text, std::string& scratch) const {
    if (empty()) return false;
    if (Dictionary::has_entry(word)) return by_id_[word];
    scratch.clear();
    append_folded(text, scratch);
    return folded_.contains(scratch);
  }

 private:
  std::vector<bool> by_id_;
  std::unordered_set<std::string> folded_;
};

}  // namespace qieci
