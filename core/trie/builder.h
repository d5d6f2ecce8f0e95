#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "trie/double_array.h"

namespace qieci {

/// Keeps the node indices of two tries together within a signed 32-bit gather index.
inline constexpr std::size_t kMaxTrieSlots = std::size_t{1} << 29;

/// Keys laid end to end: key `i` is `codes[starts[i]]` up to `codes[starts[i + 1]]`.
struct TrieKeys {
  std::vector<Code> codes;
  std::vector<std::uint32_t> starts{0};

  std::size_t size() const { return starts.size() - 1; }
  std::span<const Code> operator[](std::size_t i) const {
    return std::span(codes).subspan(starts[i], starts[i + 1] - starts[i]);
  }
  void end_key() { starts.push_back(static_cast<std::uint32_t>(codes.size())); }
};

struct OwnedDoubleArray {
  std::vector<std::uint32_t> checks;
  std::vector<std::uint32_t> bases;
  std::vector<RankBlock> ranks;
  std::vector<std::uint32_t> keys_by_rank;  ///< Indices into the keys it was built from.

  DoubleArray view() const { return {checks, bases, ranks}; }
};

/// `keys` are distinct, not empty, made of codes from 1 to `max_code`, and sorted under any one
/// order of the codes. Nodes nearer the root and behind lower codes are placed first, so that
/// the hot ones share cache lines. Throws `Error` past `kMaxTrieSlots`.
OwnedDoubleArray build_double_array(const TrieKeys& keys, Code max_code);

}  // namespace qieci
