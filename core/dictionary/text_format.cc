#include "dictionary/text_format.h"

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <span>
#include <vector>

#include "dictionary/spaced_lines.h"
#include "qieci/error.h"
#include "qieci/text.h"

namespace qieci {
namespace {

constexpr std::size_t kMaxWarnings = 5;

/// Calls `on_line` with each line that is not blank, keeping `number` at its line number.
template <typename OnLine>
void for_each_line(std::string_view text, std::size_t& number, OnLine on_line) {
  const bool all_utf8 = is_utf8(text);
  for (number = 1; !text.empty(); ++number) {
    const auto size = static_cast<std::size_t>(
        std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
    std::string_view line = text.substr(0, size);
    text.remove_prefix(std::min(text.size(), size + (text.substr(size, 2) == "\r\n" ? 2 : 1)));
    if (!all_utf8 && !is_utf8(line)) throw Error("this is not UTF-8; save the file as UTF-8");
    // On any line, since files joined by `cat` keep theirs.
    if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
    if (!trim(line).empty()) on_line(line);
  }
}

bool has_tab(std::string_view line) { return line.find('\t') != std::string_view::npos; }

bool is_csv_name(std::string_view path) {
  return path.size() >= 4 && strncasecmp(&path[path.size() - 4], ".csv", 4) == 0;
}

void split_at_tabs(std::string_view line, std::vector<std::string_view>& fields) {
  for (std::size_t start = 0; start <= line.size();) {
    const std::size_t end = std::min(line.find('\t', start), line.size());
    fields.push_back(line.substr(start, end - start));
    start = end + 1;
  }
}

/// Rewrites a line of comma-separated values, quoted or not, as tab-separated ones.
void commas_to_tabs(std::string_view line, std::string& out) {
  out.clear();
  bool quoted = false;
  bool at_start = true;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (quoted && line.substr(i, 2) == "\"\"") {
      out += line[i++];
    } else if (c == '"' && (quoted || at_start)) {
      quoted = !quoted;
    } else {
      out += c == ',' && !quoted ? '\t' : c;
    }
    at_start = !quoted && (c == ',' || (at_start && c == ' '));
  }
  if (quoted) throw Error("a quote is not closed; keep each word on one line");
}

class Reader {
 public:
  Reader(const TextDictionaryOptions& options, const std::function<void(const Entry&)>& on_entry)
      : options_(options), on_entry_(on_entry), is_csv_(is_csv_name(options.path)) {
    entry_.source = options.path.substr(options.path.rfind('/') + 1);
  }

  void read(std::string_view text) {
    try {
      for_each_line(text, line_number_, [&](std::string_view line) {
        spaced_lines_.survey(is_csv_ || has_tab(line) ? std::string_view() : trim(line));
      });
      for_each_line(text, line_number_, [&](std::string_view line) { read_line(line); });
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
    return fmt::format("{}:{}: {}", options_.path, line_number_, message);
  }

  void warn(std::string_view message) {
    if (++warning_count_ <= kMaxWarnings && options_.warn) options_.warn(at_line(message));
  }

  void read_line(std::string_view line) {
    fields_.clear();
    if (is_csv_) {
      commas_to_tabs(line, unquoted_);
      if (trim(unquoted_).empty()) return;
      split_at_tabs(unquoted_, fields_);
    } else if (has_tab(line)) {
      split_at_tabs(line, fields_);
    } else if (!spaced_lines_.split(trim(line), fields_)) {
      warn(
          fmt::format("reading all of \"{}\" as one word, like the other lines; if it has "
                      "fields, separate them with tabs",
                      fields_[0]));
    }
    read_fields();
    on_entry_(entry_);
    ++entry_count_;
  }

  void read_fields() {
    entry_.spelling = trim(fields_[0]);
    if (entry_.spelling.empty()) throw Error("the first field is empty; put the word there");
    entry_.frequency.reset();
    natures_.clear();
    for (const std::string_view untrimmed : std::span(fields_).subspan(1)) {
      const std::string_view field = trim(untrimmed);
      if (field.empty()) continue;
      if (field[0] >= '0' && field[0] <= '9') {
        read_frequency(field);
      } else {
        natures_.push_back({field, 0});
      }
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
    std::uint64_t frequency = 0;
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), frequency);
    if (error != std::errc() || end != field.data() + field.size()) {
      warn(fmt::format("\"{}\" is not a valid frequency; keeping \"{}\" without it", field,
                       entry_.spelling));
      return;
    }
    if (!natures_.empty()) natures_.back().frequency = frequency;
    const std::uint64_t earlier = entry_.frequency.value_or(0);
    entry_.frequency =
        earlier + std::min(frequency, std::numeric_limits<std::uint64_t>::max() - earlier);
  }

  const TextDictionaryOptions& options_;
  const std::function<void(const Entry&)>& on_entry_;
  bool is_csv_;
  SpacedLines spaced_lines_;
  std::size_t line_number_ = 0;
  std::size_t entry_count_ = 0;
  std::size_t warning_count_ = 0;
  // Reused from line to line.
  Entry entry_;
  std::string unquoted_;
  std::vector<std::string_view> fields_;
  std::vector<RankedNature> natures_;
};

}  // namespace

void read_text_dictionary(std::string_view text, const TextDictionaryOptions& options,
                          const std::function<void(const Entry&)>& on_entry) {
  Reader(options, on_entry).read(text);
}

}  // namespace qieci
