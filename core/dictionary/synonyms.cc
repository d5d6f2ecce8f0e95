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
    if (group.words.empty()) throw Error(group.place() + ": this group has no word; leave it out");
    // Last to first, so that the first's spelling stands if another differs only in case.
    for (std::size_t i = group.words.size(); i-- > 0;) {
      const std::string& word = group.words[i];
      if (user && user->find(word)) continue;
      Entry entry{word, {}, {}, group.file_name()};
      if (const auto node = base.find(word); node && i == 0) {
        entry.natures = base.entries.entry(base.index.trie.rank(*node)).natures;
        if (!entry.natures.empty()) entry.natures = {entry.natures.back()};
      }
      try {
        builder.add(entry);
      } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", group.place(), error.what()));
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
    const NodeIndex first = user.find(group.words[0]).value_or(0);
    for (const std::string& word : group.words) {
      const NodeIndex node = user.find(word).value_or(0);
      const auto [earlier, is_new] = group_of.try_emplace(node, &group);
      if (!is_new && user.counted_as[node] != first) {
        throw Error(fmt::format("{}: \"{}\" is also in the group of \"{}\" at {}; keep it in one",
                                group.place(), word, earlier->second->words[0],
                                earlier->second->place()));
      }
      user.counted_as[node] = first;
    }
  }
}

}  // namespace qieci
