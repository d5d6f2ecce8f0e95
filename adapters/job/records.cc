#include "job/records.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "io/messages.h"
#include "job/lines.h"

namespace qieci {
namespace {

/// Calls `on_byte` with a pointer to each LF and each `other` in `block`. One vector pass finds
/// them, which costs a third of a search for each field.
template <typename OnByte>
void for_each_delimiter(std::string_view block, char other, OnByte on_byte) {
  constexpr std::size_t kStretchBytes = 4096;
  std::array<std::uint32_t, kStretchBytes + 4> offsets;
  for (std::size_t start = 0; start < block.size(); start += kStretchBytes) {
    const std::string_view stretch = block.substr(start, kStretchBytes);
    const std::size_t count = find_bytes(stretch, '\n', other, offsets.data());
    for (std::size_t i = 0; i < count; ++i) on_byte(stretch.data() + offsets[i]);
  }
}

const char* after_byte_order_mark(const char* line) {
  return without_byte_order_mark({line, kByteOrderMark.size()}).data();
}

}  // namespace

std::string_view Records::before_text(std::size_t record) const {
  if (!text_field_) return {};
  return {records_[record].line, fields(record)[*text_field_].data()};
}

std::string_view Records::after_text(std::size_t record) const {
  if (!text_field_) return {};
  return {fields(record)[*text_field_].end(), records_[record].line + records_[record].line_size};
}

inline void Records::add_record(std::string_view line, std::size_t column_count,
                                const Layout& layout) {
  for (const std::size_t column : layout.columns) fields_.push_back(columns_[column]);
  std::string_view text = text_field_ ? columns_[layout.columns[*text_field_]] : line;
  // A blank line starts with whitespace or its LF.
  const bool is_usual = all_utf8_ && column_count == columns_.size() &&
                        static_cast<unsigned char>(*line.data()) > ' ';
  const bool is_good = is_usual || accept_unusual(line, column_count, layout);
  if (!is_good) text = line.substr(0, 0);

  char* end = copy_padded<PageBuffer::kSlack>(text, texts_.data() + texts_.size());
  records_.push_back({is_good ? line.data() : nullptr, static_cast<std::uint32_t>(line.size()),
                      static_cast<std::uint32_t>(end - texts_.data())});
  *end = '\n';
  texts_.end_at(end + 1);
}

bool Records::accept_unusual(std::string_view line, std::size_t column_count,
                             const Layout& layout) {
  const bool is_whole = column_count == columns_.size();
  if (is_blank(line)) {
    ++blank_lines_;
    return is_whole;  // So that `cut` keeps a row of empty columns.
  }
  const auto column_is_utf8 = [&](std::size_t column) { return is_utf8(columns_[column]); };
  if (is_whole && std::ranges::all_of(layout.columns, column_is_utf8) &&
      (text_field_ || is_utf8(line)))
    return true;
  bad_records_.push_back(
      {records_.size(),
       is_whole || !is_utf8(line)
           ? "this is not UTF-8 text; convert the file to UTF-8"
           : fmt::format("the job needs field {} but the line has {}; check --separator",
                         columns_.size(), counted(column_count, "field"))});
  return false;
}

BlockReport Records::parse(std::string_view block, const Layout& layout) {
  records_.clear();
  fields_.clear();
  texts_.clear();
  if (block.empty()) return {};
  texts_.room(block.size());
  columns_.resize(layout.columns.empty() ? 0 : std::ranges::max(layout.columns) + 1);
  all_utf8_ = is_utf8(block);
  blank_lines_ = 0;

  const std::string_view separator = layout.separator;
  const char* line = after_byte_order_mark(block.data());
  const char* field = line;
  std::size_t column_count = 0;
  for_each_delimiter(block, columns_.empty() ? '\n' : separator[0], [&](const char* at) {
    const bool ends_line = *at == '\n';
    if (!ends_line && separator.size() > 1 &&
        (at < field || !std::string_view(at, block.end()).starts_with(separator))) {
      return;
    }
    if (column_count < columns_.size()) columns_[column_count++] = {field, at};
    field = at + separator.size();
    if (ends_line) {
      add_record({line, at}, std::exchange(column_count, 0), layout);
      field = line = after_byte_order_mark(at + 1);
    }
  });
  return {records_.size(), records_.size() - blank_lines_ - bad_records_.size(),
          std::exchange(bad_records_, {})};
}

}  // namespace qieci
