#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/inputs.h"
#include "job/job_spec.h"

namespace qieci {

/// Parses a whole string of decimal digits.
std::optional<std::uint64_t> parse_count(std::string_view text);

enum class Syntax : std::uint8_t { kTsv, kCsv, kJsonl };

/// How the records of one input are written, and where a job's fields are in them.
struct Layout {
  Syntax syntax = Syntax::kTsv;
  std::string separator;
  bool has_header = false;
  /// Hadoop cuts files at any line, so there a quoted line break is fatal.
  bool is_split = false;
  /// From 0, for each of `RecordFormat::fields()`. Not for JSON Lines, where fields go by name.
  std::vector<std::size_t> columns = {};
  std::size_t header_size = 0;  ///< In cells; 0 if there is no header.
};

/// The input settings of a job, and the fields that it uses.
class RecordFormat {
 public:
  /// Throws `Error` for a mistake in the input settings.
  explicit RecordFormat(const JobSpec& spec);

  /// Takes a field's number or name, and returns its index among `fields()`.
  std::size_t use_field(const Value& field);

  /// Throws `Error` if a task that sees only a split of a file, cut at any line, could go wrong.
  void require_splittable() const;

  /// If it has a header, its columns wait for `apply_header`. Throws `Error` if the settings do not
  /// suit this input, which is not read.
  Layout layout_of(const Input& input) const;

  /// `cells` are as written. Throws `Error` if they lack a name that the job uses.
  void apply_header(std::span<const std::string_view> cells, Layout& layout) const;

  const std::vector<Value>& fields() const { return fields_; }
  /// An index among `fields()`, or nothing for the whole line.
  std::optional<std::size_t> text_field() const { return text_field_; }
  Encoding encoding() const { return encoding_; }
  std::uint64_t max_bad_records() const { return max_bad_records_; }

 private:
  std::vector<Value> fields_;
  std::optional<std::size_t> text_field_;
  bool has_header_;
  Encoding encoding_;
  std::optional<Syntax> syntax_;
  std::optional<std::string> separator_;
  std::uint64_t max_bad_records_ = 0;
};

}  // namespace qieci
