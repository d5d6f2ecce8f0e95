#pragma once

#include <string_view>

#include "qieci/text.h"

namespace qieci {

/// On any line, since files joined by `cat` keep theirs.
inline std::string_view without_byte_order_mark(std::string_view line) {
  return line.starts_with(kByteOrderMark) ? line.substr(kByteOrderMark.size()) : line;
}

/// Removes the first line of a block's non-empty text, and returns it without its LF.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(line.size() + 1);
  return line;
}

inline bool is_blank(std::string_view line) { return is_utf8(line) && trim(line).empty(); }

}  // namespace qieci
