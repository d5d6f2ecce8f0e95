#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "dictionary/char_table.h"
#include "dictionary/lexicon_impl.h"
#include "kernels/char_word.h"
#include "qieci/dictionary.h"

namespace qieci {

/// A lexicon in its place within a dictionary.
struct Layer {
  Lexicon lexicon;
  const Entries& entries;
  const Index& index;
  /// Maps each character, before folding, to the word that kernels/char_word.h describes.
  CharTable chars;
  /// A word's id is this plus its trie node, which spares the hot loops a lookup.
  WordId first_id;
  std::size_t first_nature_set;

  WordId id_limit() const { return first_id + static_cast<WordId>(index.trie.checks.size()); }
  std::size_t entry_of(WordId word) const { return index.trie.rank(word - first_id); }
};

struct Dictionary::Impl {
  Layer base;
  std::optional<Layer> user;
  std::vector<NatureSet> nature_sets;
  WordId first_id_with_spaces;

  const Layer& layer_of(WordId word) const { return user && word >= user->first_id ? *user : base; }
};

}  // namespace qieci
