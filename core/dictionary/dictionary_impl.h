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
  /// If there are synonyms, for each node the one whose id its word gives.
  std::vector<NodeIndex> counted_as = {};

  WordId id_of(NodeIndex node) const {
    return first_id + (counted_as.empty() ? node : counted_as[node]);
  }
  std::optional<NodeIndex> find(std::string_view word) const;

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

/// `user` with every word of `groups`.
Lexicon with_synonyms(const std::optional<Layer>& user, const Layer& base,
                      std::span<const SynonymGroup> groups);

/// Fills `user.counted_as`. It must have every word of `groups`.
void link_synonyms(Layer& user, std::span<const SynonymGroup> groups);

}  // namespace qieci
