#include "job/source.h"

#include <fmt/core.h>

#include <algorithm>

#include "job/lines.h"
#include "qieci/csv.h"

namespace qieci {

Source::Source(Input input, ReadOptions options, const RecordFormat& format, Tally& tally)
    : input_(std::move(input)),
      options_(std::move(options)),
      format_(format),
      tally_(tally),
      layout_(format.layout_of(input_)) {
  options_.encoding = format.encoding();
  if (layout_.syntax == Syntax::kCsv) options_.csv_separator = layout_.separator;
}

bool Source::next(Block& block) {
  block.follows_header = false;
  if (stopped_ || !(started_ ? reader_->next(block) : next_while_starting(block))) return false;
  if (block.precedes_overlong_line) stopped_ = true;
  tally_.file_bytes += block.file_bytes;
  return true;
}

bool Source::next_while_starting(Block& block) {
  std::unique_lock lock(start_mutex_);
  try {
    if (stopped_) return false;
    if (!reader_) reader_ = BlockReader::open(input_, options_);
    if (!layout_.has_header) started_ = true;
    if (started_) {
      lock.unlock();
      return reader_->next(block);
    }
    if (!reader_->next(block)) return false;
    started_ = block.follows_header = take_header(block);
    return true;
  } catch (...) {
    stopped_ = true;  // So that no other thread takes the next line for the header.
    throw;
  }
}

bool Source::take_header(Block& block) {
  while (!block.text.empty()) {
    block.text = without_byte_order_mark(block.text);
    std::vector<std::string_view> cells;
    const bool is_csv = layout_.syntax == Syntax::kCsv;
    const std::string_view line =
        is_csv ? take_csv_record(block.text, layout_.separator, cells) : take_line(block.text);
    if (!is_csv) cells = split(line, layout_.separator);
    header_lines_ += 1 + static_cast<std::uint64_t>(std::ranges::count(line, '\n'));
    if (std::ranges::all_of(cells, is_blank)) continue;
    header_ = line;
    try {
      format_.apply_header(cells, layout_);
    } catch (const Error& error) {
      throw Error(fmt::format("{}:{}: {}", input_.name(), header_lines_.load(), error.what()));
    }
    return true;
  }
  return false;
}

void Source::finish(const Block& block, BlockReport report) {
  tally_.records += report.records;
  const std::scoped_lock lock(finish_mutex_);
  waiting_.emplace(block.number, Finished{std::move(report), block.precedes_overlong_line});
  // A throw leaves `next_to_finish_` behind for good, so no later block can throw too.
  while (const auto next = waiting_.extract(next_to_finish_)) {
    const Finished& finished = next.mapped();
    const std::uint64_t first_line = header_lines_ + finished_lines_ + 1;
    for (const BlockReport::BadRecord& bad : finished.report.bad_records) {
      if (bad.is_fatal)
        throw Error(fmt::format("{}:{}: {}", input_.name(), first_line + bad.line, bad.problem));
      tally_.add_bad_record(input_.name(), first_line + bad.line, bad.problem);
    }
    if (finished.precedes_overlong_line) {
      throw Error(
          fmt::format("{}:{}: the line is longer than the limit of {} MiB; check that this "
                      "is a text file{}, or split the line",
                      input_.name(), first_line + finished.report.lines, kMaxLineBytes >> 20,
                      layout_.syntax == Syntax::kCsv ? " whose quotes are closed" : ""));
    }
    finished_lines_ += finished.report.lines;
    ++next_to_finish_;
  }
}

}  // namespace qieci
