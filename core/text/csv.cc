#include "qieci/csv.h"

#include <algorithm>

#include "qieci/text.h"

namespace qieci {

bool CsvQuotes::starts_cell(std::string_view before) const {
  for (;; before.remove_suffix(1)) {
    if (before.empty() || before.back() == '\n' || before.back() == '\r') return true;
    if (before.back() == separator_.back() && before.ends_with(separator_)) return true;
    if (before.back() != ' ') return before.ends_with(kByteOrderMark);
  }
}

bool CsvQuotes::is_inside_at(std::string_view text, std::size_t at) {
  const std::string_view before = text.substr(0, at);
  for (; (scanned_ = before.find('"', scanned_)) < at; ++scanned_) take_quote(text, scanned_);
  scanned_ = at;
  return inside_;
}

std::string_view take_csv_record(std::string_view& text, std::string_view separator,
                                 std::vector<std::string_view>& cells) {
  cells.clear();
  CsvQuotes quotes(separator);
  std::size_t cell = 0;
  std::size_t at = 0;
  for (; at < text.size(); ++at) {
    if (text[at] == '"') quotes.take_quote(text, at);
    if (quotes.is_inside()) continue;
    if (text[at] == '\n' || text[at] == '\r') break;
    if (at >= cell && text[at] == separator[0] && text.substr(at).starts_with(separator)) {
      cells.push_back(text.substr(cell, at - cell));
      cell = at + separator.size();
    }
  }
  cells.push_back(text.substr(cell, at - cell));
  const std::string_view record = text.substr(0, at);
  text.remove_prefix(std::min(text.size(), at + (text.substr(at, 2) == "\r\n" ? 2 : 1)));
  return record;
}

std::optional<std::string_view> unquote_cell(std::string_view cell, char*& scratch) {
  const std::size_t open = cell.find_first_not_of(' ');
  if (open == std::string_view::npos || cell[open] != '"') return cell;
  const std::size_t close = cell.find_last_not_of(' ');
  if (close == open || cell[close] != '"') return std::nullopt;
  const std::string_view quoted = cell.substr(open + 1, close - open - 1);
  if (quoted.find('"') == std::string_view::npos) return quoted;

  const char* value = scratch;
  for (std::size_t i = 0; i < quoted.size(); ++i) {
    if (quoted[i] == '"' && quoted.substr(++i, 1) != "\"") return std::nullopt;
    *scratch++ = quoted[i];
  }
  return std::string_view(value, scratch);
}

}  // namespace qieci
