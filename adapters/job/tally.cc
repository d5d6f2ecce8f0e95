#include "job/tally.h"

#include <fmt/core.h>

#include "io/messages.h"
#include "qieci/error.h"

namespace qieci {

void Tally::add_bad_record(const std::string& input, std::uint64_t line,
                           const std::string& problem) {
  constexpr std::uint64_t kExamples = 3;
  const std::uint64_t count = ++bad_records_;
  if (count > kExamples && count <= max_bad_records_) return;

  std::string message = fmt::format("{}:{}: {}", input, line, problem);
  if (count <= max_bad_records_) {
    const std::scoped_lock lock(mutex_);
    examples_.push_back(std::move(message));
    return;
  }
  if (max_bad_records_ > 0) {
    message += fmt::format(". That is more bad records than --max-bad-records {} allows",
                           max_bad_records_);
  } else if (can_skip_) {
    message += ", or skip such records with --max-bad-records";
  }
  throw Error(message);
}

void Tally::report_bad_records() const {
  if (bad_records_ == 0) return;
  const std::scoped_lock lock(mutex_);
  for (const std::string& example : examples_) print_warning(example);
  print_warning(fmt::format("skipped {}", counted(bad_records_, "bad record")));
}

void Tally::require_a_good_record() const {
  if (bad_records_ != 0 && records == 0) throw Error("every record is bad, so there is no result");
}

}  // namespace qieci
