#include "job/records.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/messages.h"
#include "job/lines.h"

namespace qieci {

std::size_t Records::split(std::string_view line, std::string_view separator) {
  std::size_t count = 0;
  while (count < columns_.size()) {
    const std::size_t end = separator.size() == 1 ? line.find(separator[0]) : line.find(separator);
    columns_[count++] = line.substr(0, end);
    if (end == std::string_view::npos) break;
    line.remove_prefix(end + separator.size());
  }
  return count;
}

std::string_view Records::before_text(std::size_t record) const {
  const auto field = format_.text_field();
  return field ? std::string_view(records_[record].line.begin(), fields(record)[*field].begin())
               : "";
}

std::string_view Records::after_text(std::size_t record) const {
  const auto field = format_.text_field();
  return field ? std::string_view(fields(record)[*field].end(), records_[record].line.end()) : "";
}

BlockReport Records::parse(std::string_view block, const Layout& layout) {
  records_.clear();
  fields_.clear();
  texts_.clear();
  BlockReport report;
  if (block.empty()) return report;
  columns_.resize(layout.columns.empty() ? 0 : std::ranges::max(layout.columns) + 1);
  const bool all_utf8 = is_utf8(block);
  const std::optional<std::size_t> text_field = format_.text_field();

  for (; !block.empty(); ++report.lines) {
    std::string_view line = take_line(block);
    const std::size_t column_count = split(line, layout.separator);
    for (const std::size_t column : layout.columns) fields_.push_back(columns_[column]);
    const auto fields = std::span(fields_).last(layout.columns.size());
    std::string_view text = text_field ? fields[*text_field] : line;

    const bool is_whole = column_count == columns_.size();
    if (is_whole && (all_utf8 || (is_utf8(text) && std::ranges::all_of(fields, is_utf8)))) {
      // Only a line that starts with whitespace can be blank.
      const bool may_be_blank = line.empty() || line[0] == ' ' || line[0] == '\t';
      if (!may_be_blank || !is_blank(line)) ++report.records;
    } else {
      if (!is_blank(line)) {
        report.bad_records.push_back(
            {report.lines,
             is_whole || !is_utf8(line)
                 ? "this is not UTF-8 text; convert the file to UTF-8"
                 : fmt::format("the job needs field {} but the line has {}; check --separator",
                               columns_.size(), counted(column_count, "field"))});
      }
      line = text = {};
    }
    texts_.append(text);
    records_.push_back({line, static_cast<std::uint32_t>(texts_.size())});
    texts_.push_back('\n');
  }
  return report;
}

}  // namespace qieci
