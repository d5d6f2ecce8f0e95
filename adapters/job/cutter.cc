#include "job/cutter.h"

namespace qieci {
namespace {

constexpr std::size_t kMostHeldBytes = std::size_t{4} << 20;

}  // namespace

Cutter::Cutter(const Job& job, TokenFormat format)
    : job_(job),
      records_(job.format()),
      segmenter_(job.dictionary(), job.segmenter_options()),
      writer_(job.dictionary(), format) {}

void Cutter::cut(const Output& output) {
  out_.clear();
  record_ = 0;
  begin_record();
  segmenter_.segment(records_.texts(), [&](std::span<const Token> tokens) {
    for (;;) {
      tokens = writer_.write(tokens, records_.text_end(record_), out_);
      if (tokens.empty()) break;
      end_record();
    }
    if (out_.size() > kMostHeldBytes) {
      // The writer may yet take back its last byte.
      const char last = out_.view().back();
      output(out_.view().substr(0, out_.size() - 1));
      out_.clear();
      out_.push_back(last);
    }
  });
  while (record_ < records_.size()) end_record();
  output(out_.view());
}

void Cutter::begin_record() {
  if (record_ == records_.size() || records_.is_skipped(record_)) return;
  out_.append(records_.before_text(record_));
  writer_.begin(records_.texts(), records_.text_begin(record_), out_);
}

void Cutter::end_record() {
  if (!records_.is_skipped(record_)) {
    writer_.end(out_);
    out_.append(records_.after_text(record_));
  }
  out_.push_back('\n');
  ++record_;
  begin_record();
}

}  // namespace qieci
