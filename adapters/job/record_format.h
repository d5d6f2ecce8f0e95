#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "job/job_spec.h"

namespace qieci {

/// Parses a whole string of decimal digits.
std::optional<std::uint64_t> parse_count(std::string_view text);

/// How records are laid out, and which of their fields a job uses.
class RecordFormat {
 public:
  /// Throws `Error` for a mistake in the input settings.
  explicit RecordFormat(const JobSpec& spec);

  /// Takes a field's number or name, and returns its index among `fields()`.
  std::size_t use_field(const Value& field);

  /// Throws `Error` if a task that sees only a split of a file, cut at any line, could go wrong.
  void require_splittable() const;

  const std::vector<Value>& fields() const { return fields_; }
  /// An index among `fields()`, or nothing for the whole line.
  std::optional<std::size_t> text_field() const { return text_field_; }
  bool has_header() const { return has_header_; }
  const std::string& separator() const { return separator_; }
  std::uint64_t max_bad_records() const { return max_bad_records_; }

 private:
  std::vector<Value> fields_;
  std::optional<std::size_t> text_field_;
  bool has_header_;
  std::string separator_ = "\t";
  std::uint64_t max_bad_records_ = 0;
};

/// Where a job's fields are in the records of one input.
struct Layout {
  std::string separator;
  std::vector<std::size_t> columns;  ///< From 0, for each of `RecordFormat::fields()`.

  /// `header` is empty if there is none. Throws `Error` if it lacks a name that the job uses.
  static Layout resolve(const RecordFormat& format, std::string_view header);
};

}  // namespace qieci
