#include "text/chars.h"

#include <utf8proc.h>

#include <algorithm>

namespace qieci {
namespace {

constexpr std::array<CharRange, 7> kLatinBlocks{{{'a', 'z'},
                                                 {0xC0, 0x2AF},
                                                 {0x1E00, 0x1EFF},
                                                 {0x2C60, 0x2C7F},
                                                 {0xA720, 0xA7FF},
                                                 {0xAB30, 0xAB64},
                                                 {0xFB00, 0xFB06}}};
constexpr CharRange kCombiningAccents{0x300, 0x36F};

bool is_latin(char32_t letter) {
  return std::ranges::any_of(kLatinBlocks, [&](CharRange block) { return block.contains(letter); });
}

}  // namespace

CharClass classify(char32_t c) {
  c = fold(c);
  if (c >= '0' && c <= '9') return kDigit;
  if (c == '.') return kPunctuation | kDot;
  if (c == '%') return kPunctuation | kPercent;
  if ((c >= '\t' && c <= '\r') || c == 0x85) return kSpace;
  if (kCombiningAccents.contains(c)) return kLetter;

  const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(c));
  const auto is_among = [&](utf8proc_category_t first, utf8proc_category_t last) {
    return category >= first && category <= last;
  };
  if (is_among(UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO)) return is_latin(c) ? kLetter : 0;
  if (is_among(UTF8PROC_CATEGORY_PC, UTF8PROC_CATEGORY_SO)) return kPunctuation;
  if (is_among(UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP)) return kSpace;
  return 0;
}

}  // namespace qieci
