#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "dictionary/sheet.h"

namespace qieci {

/// The rows of a text dictionary that are not empty, as trimmed and unquoted cells. A row is a
/// line, split at its tabs, or in a sheet a CSV record.
class TextRows {
 public:
  /// `text` must outlive it. `not_utf8` is the message for a line that is not.
  TextRows(std::string_view text, bool is_sheet, std::string_view not_utf8);

  /// Returns false at the end. Throws `Error` for a malformed row.
  bool next();
  void rewind();

  /// Of the row's first line.
  std::size_t line_number() const { return line_number_; }
  /// There is at least one. Those of a row with one cell and no quotes live as long as the text,
  /// and any other until the next call.
  const Row& cells() const { return cells_; }

 private:
  std::string_view take_row();

  std::string_view text_;
  std::string_view sheet_separator_;  ///< Empty unless this is a sheet.
  std::string_view not_utf8_;
  bool all_utf8_;
  std::string_view rest_;
  std::size_t line_number_ = 0;
  std::size_t lines_taken_ = 0;
  Row cells_;
  std::string unquoted_;
};

}  // namespace qieci
