#include "dictionary/sheet.h"

#include <strings.h>

#include <algorithm>
#include <array>
#include <string>

#include "qieci/csv.h"
#include "qieci/text.h"

namespace qieci {
namespace {

struct ColumnNames {
  Column column;
  std::string_view names;  ///< Folded, each between spaces.
};

constexpr std::array<ColumnNames, 4> kColumnNames{
    {{Column::kWord,
      " word words term terms keyword keywords name entry 词 词语 词条 词汇 单词 关键词 关键字 "
      "名称 "
      "名字 台名 频道名 频道名称 詞 詞語 詞條 詞彙 關鍵詞 名稱 "},
     {Column::kNature,
      " nature natures pos tag tags type category label 词性 标签 类别 类型 分类 詞性 標籤 類別 "
      "類型 分類 "},
     {Column::kFrequency,
      " freq frequency count weight 词频 频率 频次 频数 次数 权重 詞頻 頻率 次數 權重 "},
     {Column::kIgnored, " id no no. # index note notes comment 序号 编号 备注 序號 編號 備註 "}}};

Column column_named(std::string_view cell) {
  std::string name = " ";
  append_folded(cell, name);
  name += ' ';
  for (const auto& [column, names] : kColumnNames) {
    if (names.find(name) != std::string_view::npos) return column;
  }
  return Column::kUnnamed;
}

bool has_number(const Row& row, std::size_t column) {
  return column < row.size() && !row[column].empty() && row[column][0] >= '0' &&
         row[column][0] <= '9';
}

/// Whether the first row has no number, and has a name over a column of numbers.
bool heads_numbers(std::span<const Row> rows) {
  bool found = false;
  for (std::size_t column = 1; column < rows[0].size(); ++column) {
    if (has_number(rows[0], column)) return false;
    found |= !rows[0][column].empty() && rows.size() > 1 &&
             std::ranges::all_of(rows.subspan(1),
                                 [&](const Row& row) { return has_number(row, column); });
  }
  return found;
}

/// Whether a later row has one of the first row's other cells, which are then natures.
bool recurs(std::span<const Row> rows) {
  return std::ranges::any_of(rows.subspan(1), [&](const Row& row) {
    return row != rows[0] && row.size() > 1 && !row[1].empty() && row[1] == rows[0][1];
  });
}

std::vector<Column> columns_of(const Row& header) {
  std::vector<Column> columns(header.size());
  std::ranges::transform(header, columns.begin(), column_named);
  auto word = std::ranges::find(columns, Column::kWord);
  if (word == columns.end()) word = std::ranges::find(columns, Column::kUnnamed);
  if (word == columns.end()) word = columns.begin();
  const bool names_nature = std::ranges::count(columns, Column::kNature) != 0;
  for (auto column = columns.begin(); column != columns.end(); ++column) {
    if (*column == Column::kWord) *column = Column::kUnnamed;
    if (*column == Column::kUnnamed && (names_nature || column < word)) *column = Column::kIgnored;
  }
  *word = Column::kWord;
  return columns;
}

}  // namespace

bool is_sheet_name(std::string_view path) {
  return path.size() >= 4 && strncasecmp(&path[path.size() - 4], ".csv", 4) == 0;
}

std::string_view separator_of_sheet(std::string_view text) {
  constexpr std::size_t kSampleRows = 1000;
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  for (const std::string_view separator : {"\t", ";"}) {
    if (text.starts_with("sep=" + std::string(separator))) return separator;
    std::size_t rows = 0;
    std::size_t split_rows = 0;
    Row cells;
    for (std::string_view rest = text; !rest.empty() && rows < kSampleRows;) {
      if (!take_csv_record(rest, separator, cells).empty()) ++rows;
      if (cells.size() > 1) ++split_rows;
    }
    if (2 * split_rows > rows) return separator;
  }
  return ",";
}

std::optional<SheetHeader> find_header(std::span<const Row> rows, bool is_sheet) {
  const auto is_filled = [](std::string_view cell) { return !cell.empty(); };
  const auto first = std::ranges::find_if(
      rows, [&](const Row& row) { return std::ranges::count_if(row, is_filled) > 1; });
  if (first == rows.end()) {
    if (!is_sheet || rows.size() < 2 || column_named(rows[0][0]) != Column::kWord)
      return std::nullopt;
    return SheetHeader{0, {Column::kWord}, false};
  }
  const std::span<const Row> table(first, rows.end());
  const auto row = static_cast<std::size_t>(first - rows.begin());
  const auto named = std::ranges::count_if(
      *first, [](std::string_view cell) { return column_named(cell) != Column::kUnnamed; });
  if (named > 1) return SheetHeader{row, columns_of(*first), true};
  const Column second = column_named((*first)[1]);
  const bool has_a_sign = second == Column::kNature || second == Column::kFrequency ||
                          (is_sheet && (named == 1 || heads_numbers(table)));
  if (row == 0 && has_a_sign && !recurs(table)) return SheetHeader{0, columns_of(*first), false};
  return std::nullopt;
}

}  // namespace qieci
