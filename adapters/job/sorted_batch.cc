#include "job/sorted_batch.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

namespace qieci {
namespace {

constexpr std::size_t kPrefetchDistance = 16;
constexpr std::size_t kDigitBytes = 7;
constexpr std::size_t kFewItems = 24;

struct Item {
  /// Seven bytes of the key from some depth, then how many are left, up to 8. Comparing these
  /// compares the keys, and equal ones both go on.
  std::uint64_t digits;
  std::uint64_t offset;
};
static_assert(2 * sizeof(Item) <= Counter::kBytesPerKey);

/// Reads past the key, which `PageBuffer::kSlack` allows.
std::uint64_t digits_of(std::string_view key, std::size_t depth) {
  const std::size_t left = std::min(key.size() - depth, kDigitBytes + 1);
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, key.data() + depth, sizeof bytes);
  const std::uint64_t kept = ~(~std::uint64_t{0} >> (8 * std::min(left, kDigitBytes)));
  return (__builtin_bswap64(bytes) & kept) | left;
}

/// A most-significant-digit radix sort, which reads each key once for every seven bytes that it
/// shares with another, instead of at every comparison.
class Sorter {
 public:
  Sorter(char* records, std::span<Item> items)
      : records_(records), items_(items), scratch_(items.size_bytes()) {}

  void sort() {
    stack_.push_back({0, items_.size(), 0});
    while (!stack_.empty()) {
      const Range range = stack_.back();
      stack_.pop_back();
      const std::span<Item> items = items_.subspan(range.begin, range.size);
      std::uint64_t differing = 0;
      for (const Item& item : items) differing |= item.digits ^ items[0].digits;
      if (items.size() <= kFewItems) {
        sort_few(items, range.depth);
      } else if (differing == 0) {
        go_deeper(items, range.depth + kDigitBytes);
        stack_.push_back({range.begin, range.size, range.depth + kDigitBytes});
      } else {
        distribute(range, std::max(static_cast<int>(std::bit_width(differing)) - 8, 0));
      }
    }
  }

 private:
  struct Range {
    std::size_t begin;
    std::size_t size;
    std::size_t depth;
  };

  std::string_view key_of(const Item& item) const {
    return CountRecord(records_ + item.offset).key();
  }

  void sort_few(std::span<Item> items, std::size_t depth) const {
    const auto precedes = [&](const Item& a, const Item& b) {
      if (a.digits != b.digits) return a.digits < b.digits;
      return key_of(a).substr(depth) < key_of(b).substr(depth);
    };
    for (std::size_t i = 1; i < items.size(); ++i) {
      const Item item = items[i];
      std::size_t place = i;
      for (; place > 0 && precedes(item, items[place - 1]); --place)
        items[place] = items[place - 1];
      items[place] = item;
    }
  }

  void go_deeper(std::span<Item> items, std::size_t depth) const {
    for (std::size_t i = 0; i < items.size(); ++i) {
      __builtin_prefetch(records_ +
                         items[std::min(i + kPrefetchDistance, items.size() - 1)].offset + depth);
      items[i].digits = digits_of(key_of(items[i]), depth);
    }
  }

  void distribute(Range range, int shift) {
    const std::span<Item> items = items_.subspan(range.begin, range.size);
    const auto bucket_of = [&](const Item& item) { return (item.digits >> shift) & 0xFF; };
    std::array<std::uint32_t, 256> places{};
    for (const Item& item : items) ++places[bucket_of(item)];
    std::uint32_t start = 0;
    for (std::uint32_t& place : places) {
      if (place > 1) stack_.push_back({range.begin + start, place, range.depth});
      start += std::exchange(place, start);
    }
    const std::span<Item> scratch = scratch_.as<Item>();
    for (const Item& item : items) scratch[places[bucket_of(item)]++] = item;
    std::ranges::copy(scratch.first(items.size()), items.begin());
  }

  char* records_;
  std::span<Item> items_;
  PageBuffer scratch_;
  std::vector<Range> stack_;
};

}  // namespace

SortedBatch::SortedBatch(CountBatch batch)
    : batch_(std::move(batch)), items_(batch_.size * sizeof(Item)) {
  Item* item = items_.as<Item>().data();
  batch_.for_each([&](CountRecord record, std::size_t offset) {
    *item++ = {digits_of(record.key(), 0), offset};
  });
  Sorter(batch_.records.data(), items_.as<Item>()).sort();
}

KeyCount SortedBatch::operator[](std::size_t index) const {
  const std::span<const Item> items = items_.as<Item>();
  const char* ahead =
      batch_.records.data() + items[std::min(index + kPrefetchDistance, size() - 1)].offset;
  __builtin_prefetch(ahead);
  __builtin_prefetch(ahead + 40);
  return CountRecord(batch_.records.data() + items[index].offset).row();
}

std::size_t SortedBatch::lower_bound(std::string_view key) const {
  const std::span<const Item> items = items_.as<Item>();
  const auto key_of = [&](const Item& item) {
    return CountRecord(batch_.records.data() + item.offset).key();
  };
  return static_cast<std::size_t>(std::ranges::lower_bound(items, key, {}, key_of) - items.begin());
}

}  // namespace qieci
