#include "job/counter.h"

#include <xxhash.h>

#include <algorithm>
#include <utility>

namespace qieci {
namespace {

constexpr int kFirstTableBits = 10;

/// Keeps every `Slot::place` within 32 bits.
constexpr std::size_t kLargestBudget = std::size_t{15} << 30;

}  // namespace

Counter::Counter(std::size_t budget_bytes, std::function<void(CountBatch)> on_full)
    : budget_bytes_(std::min(budget_bytes, kLargestBudget)), on_full_(std::move(on_full)) {
  resize_table(kFirstTableBits);
}

void Counter::add_pending() {
  std::array<std::string_view, std::tuple_size_v<decltype(pending_)>> keys;
  std::array<std::uint32_t, keys.size()> hashes;
  const std::size_t size = std::exchange(pending_size_, 0);
  const std::span<const Slot> slots = table_.as<Slot>();
  for (std::size_t i = 0, start = 0; i < size; start = pending_[i++].key_end) {
    keys[i] = pending_keys_.view().substr(start, pending_[i].key_end - start);
    hashes[i] = static_cast<std::uint32_t>(XXH3_64bits(keys[i].data(), keys[i].size()));
    __builtin_prefetch(&slots[home_of(hashes[i])]);
  }
  for (std::size_t i = 0; i < size; ++i) {
    const Slot slot = slots[home_of(hashes[i])];
    if (slot.place != 0) {
      __builtin_prefetch(record_in(slot));
      __builtin_prefetch(record_in(slot) + CountRecord::kHeaderBytes + keys[i].size());
    }
  }
  for (std::size_t i = 0; i < size; ++i) insert({keys[i], pending_[i].count}, hashes[i]);
  pending_keys_.clear();
}

void Counter::insert(KeyCount row, std::uint32_t hash) {
  const std::span<Slot> slots = table_.as<Slot>();
  std::size_t index = home_of(hash);
  for (; slots[index].place != 0; index = (index + 1) & (slots.size() - 1)) {
    if (slots[index].hash != hash) continue;
    const CountRecord record(record_in(slots[index]));
    if (record.key() == row.key)
      return record.set_count(add_counts(record.count(), row.count, row.key));
  }
  slots[index] = {hash,
                  static_cast<std::uint32_t>(batch_.records.size() / CountRecord::kAlignment + 1)};
  CountRecord::append(row, batch_.records);
  ++batch_.size;

  if (batch_.records.size() + batch_.size * kBytesPerKey > budget_bytes_) {
    // It will fill again, so growing through the small sizes would be wasted.
    const int bits = std::max(table_bits_ - 1, kFirstTableBits);
    on_full_(take_batch());
    resize_table(bits);
  } else if (batch_.size * 4 > slots.size() * 3) {
    // At this load, the old and the new table together take `kBytesPerKey`.
    resize_table(table_bits_ + 1);
  }
}

void Counter::resize_table(int bits) {
  const PageBuffer old_table = std::exchange(table_, PageBuffer(sizeof(Slot) << bits));
  table_bits_ = bits;
  const std::span<Slot> slots = table_.as<Slot>();
  for (const Slot slot : old_table.as<Slot>()) {
    if (slot.place == 0) continue;
    std::size_t index = home_of(slot.hash);
    while (slots[index].place != 0) index = (index + 1) & (slots.size() - 1);
    slots[index] = slot;
  }
}

CountBatch Counter::take_batch() {
  table_ = PageBuffer();
  return std::exchange(batch_, {});
}

CountBatch Counter::finish() {
  add_pending();
  CountBatch batch = take_batch();
  resize_table(kFirstTableBits);
  return batch;
}

}  // namespace qieci
