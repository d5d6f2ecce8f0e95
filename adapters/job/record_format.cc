#include "job/record_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "qieci/text.h"

namespace qieci {
namespace {

constexpr std::uint64_t kMaxFieldNumber = 100'000;

std::string parse_separator(const Value& value) {
  std::string separator;
  for (std::string_view rest = value.text; !rest.empty();) {
    // Hive writes its \x01 as \001.
    const bool is_hex = rest.starts_with("\\x");
    unsigned char byte = 0;
    if (rest.starts_with("\\t") || rest.starts_with("\\\\")) {
      separator += rest[1] == 't' ? '\t' : '\\';
      rest.remove_prefix(2);
    } else if (rest[0] != '\\' || value.text.size() == 1) {
      separator += rest[0];
      rest.remove_prefix(1);
    } else if (rest.size() >= 4 && std::from_chars(rest.data() + (is_hex ? 2 : 1), rest.data() + 4,
                                                   byte, is_hex ? 16 : 8)
                                           .ptr == rest.data() + 4) {
      separator += static_cast<char>(byte);
      rest.remove_prefix(4);
    } else {
      value.refuse(R"(unknown escape; there are \t, \xHH, \OOO and \\)");
    }
  }
  if (separator.empty() || separator.find_first_of("\r\n") != std::string::npos ||
      !is_utf8(separator)) {
    value.refuse("give one or more UTF-8 characters that do not end a line");
  }
  return separator;
}

std::vector<std::string_view> names_in(std::string_view header, std::string_view separator) {
  if (!is_utf8(header)) throw Error("the header is not UTF-8; save the file as UTF-8");
  std::vector<std::string_view> names;
  for (std::size_t start = 0; start <= header.size();) {
    const std::size_t end = std::min(header.find(separator, start), header.size());
    names.push_back(trim(header.substr(start, end - start)));
    start = end + separator.size();
  }
  return names;
}

}  // namespace

std::optional<std::uint64_t> parse_count(std::string_view text) {
  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return count;
}

RecordFormat::RecordFormat(const JobSpec& spec) : has_header_(is_on(spec.header)) {
  if (spec.separator) separator_ = parse_separator(*spec.separator);
  if (spec.text_field) text_field_ = use_field(*spec.text_field);
  if (const OneValue& limit = spec.max_bad_records) {
    const auto count =
        limit->text == "all" ? std::numeric_limits<std::uint64_t>::max() : parse_count(limit->text);
    if (!count) limit->refuse("give a whole number, or all");
    max_bad_records_ = *count;
  }
}

void RecordFormat::require_splittable() const {
  if (has_header_) {
    throw Error(
        "--header cannot work on Hadoop, where only a file's first split has the header; "
        "remove the header line and give fields by number, or use qieci run");
  }
}

std::size_t RecordFormat::use_field(const Value& field) {
  const auto number = parse_count(field.text);
  if (field.text.empty() || (number && (*number == 0 || *number > kMaxFieldNumber))) {
    field.refuse(fmt::format("fields are numbered from 1 to {}", kMaxFieldNumber));
  }
  if (!number && !has_header_) {
    field.refuse(
        fmt::format("there is no field named \"{}\"; use its number, or add --header if "
                    "the first line names the fields",
                    field.text));
  }
  const auto known = std::ranges::find(fields_, field.text, &Value::text);
  if (known != fields_.end()) return static_cast<std::size_t>(known - fields_.begin());
  fields_.push_back(field);
  return fields_.size() - 1;
}

Layout Layout::resolve(const RecordFormat& format, std::string_view header) {
  Layout layout{format.separator(), {}};
  for (const Value& field : format.fields()) {
    if (const auto number = parse_count(field.text)) {
      layout.columns.push_back(*number - 1);
      continue;
    }
    const std::vector<std::string_view> names = names_in(header, layout.separator);
    if (const auto count = std::ranges::count(names, field.text); count != 1) {
      throw Error(
          fmt::format("the header has {} field named \"{}\"; it has \"{:.400}\". Use a "
                      "field's number, or check --separator",
                      count == 0 ? "no" : "more than one", field.text,
                      fmt::format("{}", fmt::join(names, "\", \""))));
    }
    layout.columns.push_back(
        static_cast<std::size_t>(std::ranges::find(names, field.text) - names.begin()));
  }
  return layout;
}

}  // namespace qieci
