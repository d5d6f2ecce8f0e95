#include <fmt/core.h>

#include <numeric>
#include <unordered_map>

#include "dictionary/dictionary_impl.h"
#include "qieci/error.h"

namespace qieci {

Lexicon with_synonyms(const std::optional<Layer>& user, const Layer& base,
                      std::span<const SynonymGroup> groups) {
  LexiconBuilder builder;
  bool adds_a_word = false;
  for (const SynonymGroup& group : groups) {
    if (group.words.empty()) throw Error(group.source + ": this group has no word; leave it out");
    const std::string_view file = std::string_view(group.source).substr(0, group.source.rfind(':'));
    for (const std::string& word : group.words) {
      if (user && user->find(word)) continue;
      Entry entry{word, {}, {}, file.substr(file.rfind('/') + 1)};
      if (const auto node = base.find(word); node && &word == group.words.data()) {
        entry.natures = base.entries.entry(base.index.trie.rank(*node)).natures;
        if (!entry.natures.empty()) entry.natures = {entry.natures.back()};
      }
      try {
        builder.add(entry);
      } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", group.source, error.what()));
      }
      adds_a_word = true;
    }
  }
  if (user && !adds_a_word) return user->lexicon;
  if (user) builder.add(user->lexicon);
  return builder.build();
}

void link_synonyms(Layer& user, std::span<const SynonymGroup> groups) {
  user.counted_as.resize(user.index.trie.checks.size());
  std::iota(user.counted_as.begin(), user.counted_as.end(), 0);
  std::unordered_map<NodeIndex, const SynonymGroup*> group_of;
  for (const SynonymGroup& group : groups) {
    for (const std::string& word : group.words) {
      const NodeIndex node = user.find(word).value();
      const NodeIndex first = user.find(group.words[0]).value();
      const auto [earlier, is_new] = group_of.try_emplace(node, &group);
      if (!is_new && user.counted_as[node] != first) {
        throw Error(fmt::format("{}: \"{}\" is also in the group of \"{}\" at {}; keep it in one",
                                group.source, word, earlier->second->words[0],
                                earlier->second->source));
      }
      user.counted_as[node] = first;
    }
  }
}

}  // namespace qieci
