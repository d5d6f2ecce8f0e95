// The quoting of comma-separated values, for dictionaries and records alike.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace qieci {

/// Follows the quotes of a text that starts at a record. A quote opens only at the start of a cell,
/// spaces aside; elsewhere it is text. The text may grow between calls.
class CsvQuotes {
 public:
  /// `separator` must outlive it.
  explicit CsvQuotes(std::string_view separator) : separator_(separator) {}

  /// Call for each quote in order, or else use `is_inside_at`.
  void take_quote(std::string_view text, std::size_t at) {
    if (inside_) after_closing_ = at + 1;
    inside_ = !inside_ && (at == after_closing_ || starts_cell(text.substr(0, at)));
  }
  bool is_inside() const { return inside_; }

  /// `at` must not go back from call to call.
  bool is_inside_at(std::string_view text, std::size_t at);

 private:
  bool starts_cell(std::string_view before) const;

  std::string_view separator_;
  bool inside_ = false;
  std::size_t after_closing_ = 0;  ///< A quote here is the second of a doubled one.
  std::size_t scanned_ = 0;
};

/// Removes the first record of `text` with its line end, and returns it without. `cells` gets its
/// cells as written.
std::string_view take_csv_record(std::string_view& text, std::string_view separator,
                                 std::vector<std::string_view>& cells);

/// The value of a cell, or nothing if it starts with a quote but is not wholly quoted. A value with
/// doubled quotes is written at `scratch`, which needs room for the cell and is advanced.
std::optional<std::string_view> unquote_cell(std::string_view cell, char*& scratch);

}  // namespace qieci
