#include "job/spill_file.h"

#include <algorithm>

namespace qieci {
namespace {

class RunCursor final : public CountCursor {
 public:
  explicit RunCursor(SpilledRun run) : unread_(std::move(run)) {}

  bool next(KeyCount& row) override {
    if (position_ == buffer_.size() && unread_.size == 0) return false;
    fill(CountRecord::kHeaderBytes);
    fill(CountRecord(buffer_.data() + position_).size());
    const CountRecord record(buffer_.data() + position_);
    row = record.row();
    position_ += record.size();
    return true;
  }

 private:
  void fill(std::size_t needed) {
    const std::size_t left = buffer_.size() - position_;
    if (left >= needed) return;
    if (left != 0) std::memmove(buffer_.data(), buffer_.data() + position_, left);
    position_ = 0;
    const std::size_t count =
        std::min<std::uint64_t>(unread_.size, std::max(needed, kSpillBufferBytes) - left);
    buffer_.resize(left + count);
    unread_.file->read_at(unread_.offset, {buffer_.data() + left, count});
    unread_.offset += count;
    unread_.size -= count;
  }

  SpilledRun unread_;
  PageBuffer buffer_;
  std::size_t position_ = 0;
};

}  // namespace

std::unique_ptr<CountCursor> SpilledRun::read() const { return std::make_unique<RunCursor>(*this); }

SpilledRun SpillFile::write_run(const std::function<void(const CountSink&)>& produce) {
  if (!file_) file_ = std::make_shared<const File>(File::anonymous(directory_));
  const std::uint64_t offset = size_;
  PageBuffer buffer;
  const auto flush = [&] {
    file_->write(buffer.view());
    size_ += buffer.size();
    buffer.clear();
  };
  produce([&](KeyCount row) {
    CountRecord::append(row, buffer);
    if (buffer.size() >= 4 * kSpillBufferBytes) flush();
  });
  flush();
  return {file_, offset, size_ - offset};
}

}  // namespace qieci
