#include "dictionary/text_format.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <deque>
#include <limits>
#include <span>
#include <vector>

#include "dictionary/spaced_lines.h"
#include "dictionary/text_rows.h"
#include "qieci/error.h"
#include "qieci/text.h"

namespace qieci {
namespace {

constexpr std::size_t kMaxWarnings = 5;

/// Also as sheets show whole numbers: `1,000` and `1000.0`.
std::optional<std::uint64_t> parse_frequency(std::string_view field) {
  std::uint64_t value = 0;
  const char* end = field.data() + field.size();
  auto [at, error] = std::from_chars(field.data(), end, value);
  for (unsigned group = 0; end - at >= 4 && *at == ',' && value < std::uint64_t{1} << 50 &&
                           std::from_chars(at + 1, at + 4, group).ptr == at + 4;
       at += 4) {
    value = value * 1000 + group;
  }
  const bool is_whole =
      at == end || (*at == '.' && std::all_of(at + 1, end, [](char c) { return c == '0'; }));
  return error == std::errc() && is_whole ? std::optional(value) : std::nullopt;
}

/// Such as `湖南卫视，station`, which as one word would never match.
bool seems_to_have_fields(std::string_view line) {
  const auto is_plain = [](char c) {
    return c == ' ' || c == '_' || (std::isalnum(static_cast<unsigned char>(c)) != 0);
  };
  const std::size_t size = line.size();
  while (!line.empty() && is_plain(line.back())) line.remove_suffix(1);
  return line.size() != size &&
         std::ranges::any_of(std::array{",", ";", "|", "，", "；"},
                             [&](std::string_view mark) { return line.ends_with(mark); });
}

class Reader {
 public:
  Reader(std::string_view text, const TextDictionaryOptions& options,
         const std::function<void(const Entry&)>& on_entry)
      : options_(options),
        on_entry_(on_entry),
        is_sheet_(is_sheet_name(options.path)),
        rows_(text, is_sheet_, options.not_utf8) {
    entry_.source = options.path.substr(options.path.rfind('/') + 1);
  }

  void read() {
    try {
      survey();
      rows_.rewind();
      for (std::size_t row = 0; rows_.next(); ++row) {
        if (!skips_as_heading(row)) read_row();
      }
    } catch (const Error& error) {
      throw Error(at_line(error.what()));
    }
    if (entry_count_ == 0) {
      throw Error(
          fmt::format("{}: this dictionary is empty; put one word on each line", options_.path));
    }
    if (warning_count_ > kMaxWarnings && options_.warn) {
      options_.warn(fmt::format("{}: {} more lines like these", options_.path,
                                warning_count_ - kMaxWarnings));
    }
  }

 private:
  struct RankedNature {
    std::string_view name;
    std::uint64_t frequency;
  };

  std::string at_line(std::string_view message) const {
    return fmt::format("{}:{}: {}", options_.path, rows_.line_number(), message);
  }

  void warn(std::string_view message) {
    if (++warning_count_ <= kMaxWarnings && options_.warn) options_.warn(at_line(message));
  }

  void survey() {
    std::vector<Row> first_rows;
    while (rows_.next()) {
      const Row& cells = rows_.cells();
      spaced_lines_.survey(cells.size() == 1 && !is_sheet_ ? cells[0] : "");
      if (cells.size() == 1 && seems_to_have_fields(cells[0])) ++rows_with_odd_separator_;
      ++row_count_;
      if (first_rows.size() == kHeaderSearchRows) continue;
      Row& copy = first_rows.emplace_back();
      for (const std::string_view cell : cells) copy.push_back(first_cells_.emplace_back(cell));
    }
    header_ = find_header(first_rows, is_sheet_);
    if (header_) header_cells_ = first_rows[header_->row];
  }

  bool skips_as_heading(std::size_t row) {
    if (!header_) return false;
    if (row < header_->row || (row == header_->row && !header_->is_certain)) {
      warn(fmt::format("skipping \"{:.40}\" as a heading; if it is a word, move it down",
                       rows_.cells()[0]));
    }
    // Files joined by `cat` repeat theirs.
    return row <= header_->row || (header_->is_certain && rows_.cells() == header_cells_);
  }

  void read_row() {
    std::span<const std::string_view> fields = rows_.cells();
    if (2 * rows_with_odd_separator_ > row_count_ && seems_to_have_fields(fields[0])) {
      throw Error(
          fmt::format("\"{:.80}\" seems to have fields; separate them with tabs, or with ASCII "
                      "commas in a file "
                      "named .csv, or end the line with a tab if it is all one word",
                      fields[0]));
    }
    if (fields.size() == 1 && !is_sheet_) {
      spaced_fields_.clear();
      if (!spaced_lines_.split(fields[0], spaced_fields_)) {
        warn(
            fmt::format("reading all of \"{}\" as one word, like the other lines; if it has "
                        "fields, separate them with tabs",
                        fields[0]));
      }
      fields = spaced_fields_;
    }
    read_fields(fields);
    on_entry_(entry_);
    ++entry_count_;
  }

  Column column_at(std::size_t index) const {
    if (header_ && index < header_->columns.size()) return header_->columns[index];
    return index == 0 ? Column::kWord : Column::kUnnamed;
  }

  void read_fields(std::span<const std::string_view> fields) {
    entry_.spelling = {};
    entry_.frequency.reset();
    natures_.clear();
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const std::string_view field = fields[i];
      const Column column = column_at(i);
      if (field.empty() || column == Column::kIgnored) continue;
      if (column == Column::kWord) {
        entry_.spelling = field;
      } else if (column == Column::kFrequency ||
                 (column == Column::kUnnamed && field[0] >= '0' && field[0] <= '9')) {
        read_frequency(field);
      } else {
        natures_.push_back({field, 0});
      }
    }
    if (entry_.spelling.empty()) {
      throw Error(header_ ? "the word's cell is empty; fill it or remove the row"
                          : "the first field is empty; put the word there");
    }
    // The most frequent goes last; among equals, the one that came first.
    if (natures_.size() > 1) {
      std::ranges::reverse(natures_);
      std::ranges::stable_sort(natures_, {}, &RankedNature::frequency);
    }
    entry_.natures.clear();
    for (const RankedNature& nature : natures_) entry_.natures.push_back(nature.name);
  }

  void read_frequency(std::string_view field) {
    const std::optional<std::uint64_t> frequency = parse_frequency(field);
    if (!frequency) {
      warn(fmt::format("\"{:.40}\" is not a valid frequency; keeping the word without it", field));
      return;
    }
    if (!natures_.empty()) natures_.back().frequency = *frequency;
    const std::uint64_t earlier = entry_.frequency.value_or(0);
    entry_.frequency =
        earlier + std::min(*frequency, std::numeric_limits<std::uint64_t>::max() - earlier);
  }

  const TextDictionaryOptions& options_;
  const std::function<void(const Entry&)>& on_entry_;
  bool is_sheet_;
  TextRows rows_;
  SpacedLines spaced_lines_;
  std::deque<std::string> first_cells_;
  std::optional<SheetHeader> header_;
  Row header_cells_;
  std::size_t row_count_ = 0;
  std::size_t rows_with_odd_separator_ = 0;
  std::size_t entry_count_ = 0;
  std::size_t warning_count_ = 0;
  // Reused from line to line.
  Entry entry_;
  Row spaced_fields_;
  std::vector<RankedNature> natures_;
};

}  // namespace

void read_text_dictionary(std::string_view text, const TextDictionaryOptions& options,
                          const std::function<void(const Entry&)>& on_entry) {
  Reader(text, options, on_entry).read();
}

}  // namespace qieci
