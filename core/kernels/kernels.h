// The segmenter's loops over whole windows of text, written once and compiled for each `CpuPath`.
//
// They work on whole vectors, so every array needs `kMaxLanes` elements of room past its end, and
// what they write there is junk unless stated.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "dictionary/costs.h"
#include "qieci/cpu_path.h"
#include "qieci/segmenter.h"
#include "text/chars.h"
#include "trie/double_array.h"

namespace qieci {

inline constexpr std::size_t kMaxLanes = 16;
inline constexpr std::size_t kMaxVectorBytes = kMaxLanes * sizeof(std::uint32_t);

// A token without an entry has its first character's `kNatureFlags` as its id. These ids are free,
// since a character has only one of those.
inline constexpr WordId kInsideRunId = 3;  ///< Of a position that continues the token before it.
inline constexpr WordId kNewWordId = 5;
inline constexpr WordId kNameId = 6;
static_assert(kNatureFlags < Dictionary::kFirstEntryId);

inline constexpr std::size_t kShortStep = 4;
inline constexpr std::uint32_t kNoStep = 1U << 30;
/// The word of a character that no base word can cover. No character has it by itself.
inline constexpr std::uint32_t kBlank = 1U << 31;

/// Positions in a window, each paired with a trie node. A position takes the low 16 bits; in a
/// list of walks under way, the high 16 hold the code that the walk tries next.
struct NodeList {
  std::uint32_t* positions;
  NodeIndex* nodes;
  std::size_t size;
};

/// For each position, the token that would start there.
struct Steps {
  std::uint32_t* lengths;  ///< In characters. A run is crossed one character at a time.
  WordId* ids;
};

/// Places where a token or a whitespace character starts.
struct Boundaries {
  std::uint32_t* offsets;
  WordId* ids;
  std::size_t size;
};

/// For each position, the cheapest token of each length up to `kShortStep`.
struct ShortSteps {
  std::array<std::uint32_t*, kShortStep>
      costs;  ///< By length less one. `kNoStep` if there is none.
  std::array<WordId*, kShortStep> ids;
  /// Nonzero where the caller must look for other steps.
  std::uint32_t* has_others;
};

/// What a window's characters are to the base dictionary.
struct BaseText {
  const std::uint32_t* chars;
  const std::uint32_t* words;  ///< `kBlank` where a user word is.
  const std::uint32_t* inside_run;
};

struct Kernels {
  /// These two are those of qieci/text.h, and read only the given bytes.
  bool (*is_utf8)(const char* text, std::size_t size);
  std::size_t (*find_bytes)(const char* text, std::size_t size, std::array<char, 3> wanted,
                            std::uint32_t* offsets);

  /// The first offset from `from` on with `@`, `:/`, `w.` or the middle of a flag letter. If there
  /// is none before `to`, which is at most `size`, returns `to` or more.
  std::size_t (*find_atom_sign)(const char* text, std::size_t size, std::size_t from,
                                std::size_t to);

  /// Decodes well-formed `text`, which has `kMaxVectorBytes` of readable room, and returns the
  /// number of characters. `offsets` count from `first_offset`, and get one more for the end.
  /// `chars` get `2 * kMaxLanes` zeros after the last.
  std::size_t (*decode)(const char* text, std::size_t size, std::uint32_t first_offset,
                        std::uint32_t* chars, std::uint32_t* offsets);

  /// `words[i] = table[chars[i]]`
  void (*look_up)(const std::uint32_t* table, const std::uint32_t* chars, std::size_t count,
                  std::uint32_t* words);

  /// Sets `inside[i]` to nonzero if the gap before character `i` is inside a run. Reads from
  /// `base_words[-2]` to `base_words[count]`.
  void (*mark_runs)(const std::uint32_t* base_words, std::size_t count, std::uint32_t* inside);

  /// Starts a walk of depth 1 at each position in `[begin, end)` where the filter lets the next
  /// character pass, and lists the one-character words.
  void (*start_user_walks)(const std::uint32_t* user_words, std::size_t begin, std::size_t end,
                           NodeList& walks, NodeList& matches);

  /// Fills `steps` for `[begin, end)` as if no word had more than two characters, and starts a
  /// walk of depth 2 wherever one might. Ids count from `Dictionary::kFirstEntryId`.
  void (*start_base_walks)(const DoubleArray& trie, const std::uint32_t* base_words,
                           const std::uint32_t* inside_run, std::size_t begin, std::size_t end,
                           Steps steps, NodeList& walks);

  /// Takes `walks` one character further, to `depth`. Keeps those that may go on, and lists the
  /// words that end there.
  void (*advance_walks)(const DoubleArray& trie, const std::uint32_t* words, std::size_t depth,
                        NodeList& walks, NodeList& matches);

  /// Fills `short_steps` for `[begin, end)` with the words of `start_base_walks`, the tokens
  /// without an entry and the unknown words, and marks where a numeral may start.
  void (*price_short_steps)(const Costs& costs, BaseText text, Steps forward, std::size_t begin,
                            std::size_t end, const ShortSteps& short_steps);

  /// Gives each position in `[begin, end)` its longest short step that has the cost in `totals`,
  /// which hold the least cost from each position on.
  void (*choose_short_steps)(const ShortSteps& short_steps, const std::uint32_t* totals,
                             std::size_t begin, std::size_t end, Steps steps);

  /// Follows `steps` from `begin`, appends the boundaries that it lands on before `end`, and
  /// returns the first position that it reaches from `end` on. It takes whole vectors of steps.
  std::size_t (*follow_steps)(Steps steps, const std::uint32_t* offsets, std::size_t begin,
                              std::size_t end, Boundaries& boundaries);

  /// Writes a token from each boundary but the last to the next, leaving out whitespace, and
  /// returns how many.
  std::size_t (*make_tokens)(const Boundaries& boundaries, Token* tokens);
};

/// Throws `Error` if this processor cannot run `path`.
const Kernels& kernels_for(CpuPath path);

}  // namespace qieci
