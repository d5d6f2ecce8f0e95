#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace qieci {

/// Decides, once for a whole file, whether its lines without tabs are whole words (`CCTV 13`) or
/// end in a tail of frequency and nature (`云计算 5 n`).
///
/// A tail after a non-ASCII character is "clear": names seldom go on like that. Clear tails show
/// what the file's fields look like, and the others are judged against them.
class SpacedLines {
 public:
  /// Call for every trimmed line first; pass an empty view for a line that has other separators.
  /// The lines must outlive this object.
  void survey(std::string_view line);

  /// Appends the word and then its other fields. Returns false if the line is taken whole though
  /// it may have a tail, and throws `Error` if neither reading can be trusted.
  bool split(std::string_view line, std::vector<std::string_view>& fields);

 private:
  /// The forms of a tail, as flags.
  enum Shape : std::uint8_t {
    kNone = 0,
    kNumber = 1,
    kTag = 2,
    kNumberTag = 4,
    kTagNumberPairs = 8
  };

  struct Tail {
    Shape shape = kNone;
    std::string_view word;
    std::string_view number;  ///< The first, if there are several.
    std::string_view tag;     ///< Likewise.
    bool is_clear = false;
  };

  /// Finds the longest tail, and leaves its fields in `reversed_fields_`.
  Tail find_tail(std::string_view line);
  bool lines_have_tails() const;
  bool may_belong_to_word(const Tail& tail) const;
  bool repeats_word_with_other_number(const Tail& tail);

  std::size_t line_count_ = 0;
  std::size_t tail_count_ = 0;
  std::size_t clear_tail_count_ = 0;
  std::size_t small_number_count_ = 0;
  std::size_t number_count_ = 0;
  unsigned clear_shapes_ = 0;
  std::unordered_set<std::string_view> clear_capitalised_tags_;
  std::unordered_map<std::string_view, std::string_view> small_numbers_;  ///< By word.
  std::vector<std::string_view> reversed_fields_;
};

}  // namespace qieci
