#include "job/shuffle.h"

#include <algorithm>
#include <utility>

namespace qieci {
namespace {

/// Small enough that a slice's output waits for its turn in the cache.
constexpr std::size_t kSliceBytes = std::size_t{256} << 10;

class BatchCursor final : public CountCursor {
 public:
  BatchCursor(const SortedBatch& batch, std::size_t begin, std::size_t end)
      : batch_(batch), index_(begin), end_(end) {}

  bool next(KeyCount& row) override {
    if (index_ == end_) return false;
    row = batch_[index_++];
    return true;
  }

 private:
  const SortedBatch& batch_;
  std::size_t index_;
  std::size_t end_;
};

CountCursors read_all(std::span<const SpilledRun> runs) {
  CountCursors cursors;
  for (const SpilledRun& run : runs) cursors.push_back(run.read());
  return cursors;
}

}  // namespace

Shuffle::Lane::Lane(std::size_t bytes, const std::string& temp_dir)
    : counter(bytes,
              [this](CountBatch& batch) {
                SortedBatch sorted(std::move(batch));
                spill(sorted);
                batch = std::move(sorted).release();
              }),
      file(temp_dir) {}

void Shuffle::Lane::spill(const SortedBatch& batch) {
  runs.push_back(file.write_run([&](const CountSink& sink) {
    for (std::size_t i = 0; i < batch.size(); ++i) sink(batch[i]);
  }));
}

Shuffle::Shuffle(std::size_t lane_count, std::size_t lane_bytes, std::string temp_dir)
    : lane_bytes_(lane_bytes), temp_dir_(std::move(temp_dir)) {
  while (lanes_.size() < lane_count)
    lanes_.push_back(std::make_unique<Lane>(lane_bytes, temp_dir_));
}

void Shuffle::close_lane(std::size_t lane) {
  Lane& closing = *lanes_[lane];
  closing.last_batch = SortedBatch(closing.counter.finish());
  // A lane that spilled gives up its memory for the merge's buffers.
  if (!closing.runs.empty()) closing.spill(std::exchange(closing.last_batch, {}));
}

std::size_t Shuffle::make_slices() {
  std::size_t free_bytes = 0;
  for (const auto& lane : lanes_) {
    if (!lane->runs.empty()) free_bytes += lane_bytes_;
    runs_.insert(runs_.end(), lane->runs.begin(), lane->runs.end());
    lane->runs.clear();
    lane->file = SpillFile(temp_dir_);
  }
  if (runs_.empty()) {
    choose_slice_starts();
  } else {
    merge_runs_down_to(std::max<std::size_t>(2, free_bytes / kSpillBufferBytes));
  }
  return slice_starts_.size() + 1;
}

void Shuffle::merge_runs_down_to(std::size_t most) {
  while (runs_.size() > most) {
    // A new file for each pass, so that the disk gets back the space of the pass before.
    SpillFile file(temp_dir_);
    std::vector<SpilledRun> merged;
    for (std::span<const SpilledRun> rest = runs_; !rest.empty();) {
      const auto group = rest.first(std::min(most, rest.size()));
      merged.push_back(
          file.write_run([&](const CountSink& sink) { merge_counts(read_all(group), sink); }));
      rest = rest.subspan(group.size());
    }
    runs_ = std::move(merged);
  }
}

void Shuffle::choose_slice_starts() {
  for (const auto& lane : lanes_) {
    const SortedBatch& batch = lane->last_batch;
    const std::size_t slices = std::min(batch.record_bytes() / kSliceBytes, batch.size());
    for (std::size_t i = 1; i < slices; ++i)
      slice_starts_.push_back(batch[i * batch.size() / slices].key);
  }
  std::ranges::sort(slice_starts_);
  // Lanes tend to propose nearly the same starts; taking every nth evens the slices out.
  const std::size_t step = lanes_.size();
  for (std::size_t i = 0; i < slice_starts_.size() / step; ++i)
    slice_starts_[i] = slice_starts_[i * step];
  slice_starts_.resize(slice_starts_.size() / step);
}

void Shuffle::read_slice(std::size_t slice, const CountSink& sink) const {
  CountCursors cursors = read_all(runs_);
  for (const auto& lane : lanes_) {
    const SortedBatch& batch = lane->last_batch;
    cursors.push_back(std::make_unique<BatchCursor>(
        batch, slice == 0 ? 0 : batch.lower_bound(slice_starts_[slice - 1]),
        slice == slice_starts_.size() ? batch.size() : batch.lower_bound(slice_starts_[slice])));
  }
  merge_counts(cursors, sink);
}

}  // namespace qieci
