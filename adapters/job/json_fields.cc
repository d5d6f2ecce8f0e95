#include "job/json_fields.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/json/basic_parser_impl.hpp>

namespace qieci {
namespace {

namespace json = boost::json;
using Status = boost::system::error_code;

/// Boost.JSON calls this for each piece of a line, so that no tree is built.
struct Picker {
  static constexpr std::size_t max_array_size = SIZE_MAX;
  static constexpr std::size_t max_object_size = SIZE_MAX;
  static constexpr std::size_t max_string_size = SIZE_MAX;
  static constexpr std::size_t max_key_size = SIZE_MAX;

  explicit Picker(std::vector<std::string> wanted) : names(std::move(wanted)) {}

  bool on_document_begin(Status& /*status*/) {
    depth = array_depth = 0;
    target = nullptr;
    path.clear();
    return true;
  }
  bool on_object_begin(Status& /*status*/) {
    target = nullptr;
    if (depth != 0) path += '.';
    prefix_sizes[++depth] = path.size();
    return true;
  }
  bool on_object_end(std::size_t /*size*/, Status& /*status*/) {
    --depth;
    return true;
  }
  bool on_array_begin(Status& /*status*/) {
    target = nullptr;
    ++array_depth;
    return true;
  }
  bool on_array_end(std::size_t /*size*/, Status& /*status*/) {
    --array_depth;
    return true;
  }

  /// `size` counts this part and those before it.
  bool on_key_part(json::string_view part, std::size_t size, Status& /*status*/) {
    path.resize(prefix_sizes[depth] + size - part.size());
    path += part;
    return true;
  }
  bool on_key(json::string_view part, std::size_t size, Status& status) {
    if (array_depth != 0) return true;
    on_key_part(part, size, status);
    const auto name = std::ranges::find(names, path);
    target =
        name == names.end() ? nullptr : &values[static_cast<std::size_t>(name - names.begin())];
    value_start = scratch;
    return true;
  }

  bool take_part(std::string_view part) {
    if (target != nullptr) scratch += part.copy(scratch, part.size());
    return true;
  }
  bool take(std::string_view last_part) {
    take_part(last_part);
    if (target != nullptr) *target = {value_start, scratch};
    target = nullptr;
    return true;
  }
  bool on_string_part(json::string_view part, std::size_t /*size*/, Status& /*status*/) {
    return take_part(part);
  }
  bool on_string(json::string_view part, std::size_t /*size*/, Status& /*status*/) {
    return take(part);
  }
  bool on_number_part(json::string_view part, Status& /*status*/) { return take_part(part); }
  bool on_int64(std::int64_t /*value*/, json::string_view part, Status& /*status*/) {
    return take(part);
  }
  bool on_uint64(std::uint64_t /*value*/, json::string_view part, Status& /*status*/) {
    return take(part);
  }
  bool on_double(double /*value*/, json::string_view part, Status& /*status*/) {
    return take(part);
  }
  bool on_bool(bool value, Status& /*status*/) { return take(value ? "true" : "false"); }
  bool on_null(Status& /*status*/) { return take(""); }
  static bool on_comment_part(json::string_view /*part*/, Status& /*status*/) { return true; }
  static bool on_comment(json::string_view /*part*/, Status& /*status*/) { return true; }
  static bool on_document_end(Status& /*status*/) { return true; }

  std::vector<std::string> names;
  std::span<std::string_view> values;  ///< Null until found.
  char* scratch = nullptr;

  std::string path;  ///< The keys down to the current one, joined by dots.
  std::array<std::size_t, kMaxJsonDepth + 1> prefix_sizes{};
  std::size_t depth = 0;
  std::size_t array_depth = 0;
  std::string_view* target = nullptr;
  const char* value_start = nullptr;
};

json::parse_options parse_options() {
  json::parse_options options;
  options.max_depth = kMaxJsonDepth;
  options.allow_invalid_utf8 = true;
  return options;
}

bool is_missing(std::string_view value) { return value.data() == nullptr; }

}  // namespace

struct JsonFields::Impl {
  explicit Impl(std::vector<std::string> names) : parser(parse_options(), std::move(names)) {}

  json::basic_parser<Picker> parser;
  Status status;
};

JsonFields::JsonFields(std::vector<std::string> names)
    : impl_(std::make_unique<Impl>(std::move(names))) {}
JsonFields::~JsonFields() = default;

bool JsonFields::read(std::string_view line, std::span<std::string_view> values, char*& scratch) {
  Picker& picker = impl_->parser.handler();
  std::ranges::fill(values, std::string_view());
  picker.values = values;
  picker.scratch = scratch;
  impl_->parser.reset();
  const std::size_t used = impl_->parser.write_some(false, line.data(), line.size(), impl_->status);
  if (!impl_->status && used != line.size()) impl_->status = json::error::extra_data;
  scratch = picker.scratch;
  return !impl_->status && std::ranges::none_of(values, is_missing);
}

std::string JsonFields::problem() const {
  if (impl_->status == json::error::too_deep) {
    return fmt::format("the JSON is nested deeper than the limit of {} levels; flatten it",
                       kMaxJsonDepth);
  }
  if (impl_->status) {
    return fmt::format("this is not valid JSON ({}); put one whole object on each line",
                       impl_->status.message());
  }
  const Picker& picker = impl_->parser.handler();
  const auto missing = std::ranges::find_if(picker.values, is_missing) - picker.values.begin();
  return fmt::format(
      "the record has no string or number named \"{}\"; check the name, which is dotted for a "
      "nested field",
      picker.names[static_cast<std::size_t>(missing)]);
}

}  // namespace qieci
