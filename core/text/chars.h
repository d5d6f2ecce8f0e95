// What the matching rules need to know about single characters.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace qieci {

/// A set of the flags below. A character with none has the nature `x`.
using CharClass = std::uint32_t;

inline constexpr CharClass kLetter = 1;  ///< Latin letters and their combining accents.
inline constexpr CharClass kDigit = 2;
inline constexpr CharClass kSpace = 4;
inline constexpr CharClass kPunctuation = 8;  ///< Symbols too.
inline constexpr CharClass kDot = 16;
inline constexpr CharClass kPercent = 32;

/// The flags that decide the nature of a token without an entry. A character has at most one.
inline constexpr CharClass kNatureFlags = kLetter | kDigit | kSpace | kPunctuation;

struct CharRange {
  char32_t first;
  char32_t last;

  constexpr bool contains(char32_t c) const { return c >= first && c <= last; }
};

/// Every character that `fold` changes is in one of these.
inline constexpr std::array<CharRange, 4> kFoldedRanges{
    {{'A', 'Z'}, {0xA0, 0xA0}, {0x3000, 0x3000}, {0xFF01, 0xFF5E}}};

constexpr char32_t fold(char32_t c) {
  if (c >= 0xFF01 && c <= 0xFF5E) c -= 0xFF01 - '!';
  if (c >= 'A' && c <= 'Z') return c + ('a' - 'A');
  return c == 0x3000 || c == 0xA0 ? U' ' : c;
}

constexpr bool is_han(char32_t c) {
  return (c >= 0x4E00 && c <= 0x9FFF) || (c >= 0x3400 && c <= 0x4DBF) ||
         (c >= 0xF900 && c <= 0xFAFF) || (c >= 0x20000 && c <= 0x3FFFF) || c == U'〇';
}

constexpr bool is_control(char32_t c) { return c < ' '; }

CharClass classify(char32_t c);

/// Every character whose class is not 0 is in one of these. They skip Han, Hangul and the
/// historic scripts' planes so that a table of classes is quick to fill.
inline constexpr std::array<CharRange, 5> kClassifiedRanges{
    {{0, 0x33FF}, {0x4DC0, 0x4DFF}, {0xA490, 0xABFF}, {0xFB00, 0x12FFF}, {0x16000, 0x1FFFF}}};

/// Nonzero if the gap between `b` and `c`, in the sequence of classes `a b c d`, lies inside a run
/// of letters or a number. Branch-free, so that loops over it vectorise.
constexpr std::uint32_t is_inside_run(CharClass a, CharClass b, CharClass c, CharClass d) {
  constexpr CharClass kDotToDigit = kDot / kDigit;
  const CharClass before_decimal_point = b & (c / kDotToDigit) & d;
  const CharClass after_decimal_point = a & (b / kDotToDigit) & c;
  return (b & c & (kLetter | kDigit)) | ((before_decimal_point | after_decimal_point) & kDigit);
}

/// Whether the gap between the two lies inside a numeral such as 十三.
constexpr bool is_inside_teens(char32_t left, char32_t right) {
  return left == U'十' &&
         std::u32string_view(U"一二三四五六七八九").find(right) != std::u32string_view::npos;
}

}  // namespace qieci
