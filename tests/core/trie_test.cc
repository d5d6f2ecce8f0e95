#include <gmock/gmock.h>

#include <set>

#include "chance.h"
#include "trie/builder.h"

namespace qieci {
namespace {

using Key = std::vector<Code>;

Key random_key(Chance& chance, Code max_code) {
  Key key(chance.between(1, 5));
  for (Code& code : key)
    code = static_cast<Code>(
        chance.between(1, chance.one_in(2) ? max_code : std::min<Code>(max_code, 3)));
  return key;
}

TEST(DoubleArray, SearchesEqualThoseOfASet) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Chance chance(seed);
    const Code max_code = chance.pick(std::array<Code, 4>{1, 4, 300, 65'000});
    std::set<Key> set;
    for (std::size_t i = chance.between(1, 3000); i > 0; --i)
      set.insert(random_key(chance, max_code));
    TrieKeys keys;
    for (const Key& key : set) {
      keys.codes.insert(keys.codes.end(), key.begin(), key.end());
      keys.end_key();
    }
    const OwnedDoubleArray built = build_double_array(keys, max_code);
    const DoubleArray trie = built.view();
    ASSERT_TRUE(trie.is_safe(max_code, set.size()));

    for (std::size_t i = 0; i < keys.size(); ++i) {
      const NodeIndex node = trie.exact_match(keys[i]).value_or(0);
      ASSERT_NE(node, 0);
      ASSERT_EQ(built.keys_by_rank[trie.rank(node)], i);
    }
    for (int query = 0; query < 1000; ++query) {
      Key text = random_key(chance, max_code);
      if (chance.one_in(5)) text[chance.below(text.size())] = 0;
      std::vector<std::size_t> expected;
      for (std::size_t length = 1; length <= text.size(); ++length) {
        if (set.contains(Key(text.data(), text.data() + length))) expected.push_back(length);
      }
      std::vector<std::size_t> lengths;
      trie.common_prefix_search(text,
                                [&](DoubleArray::Match match) { lengths.push_back(match.length); });
      ASSERT_EQ(lengths, expected);
      ASSERT_EQ(trie.longest_match(text).value_or(DoubleArray::Match{}).length,
                expected.empty() ? 0 : expected.back());
      ASSERT_EQ(trie.exact_match(text).has_value(), set.contains(text));
    }
  }
}

}  // namespace
}  // namespace qieci
