#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string_view>

namespace qieci {

/// The bytes of one fuzzing run, taken from the front.
class FuzzInput {
 public:
  explicit FuzzInput(std::string_view bytes) : rest_(bytes) {}

  template <typename Items>
  auto pick(const Items& items) {
    const std::size_t choice = rest_.empty() ? 0 : static_cast<unsigned char>(rest_[0]);
    rest_.remove_prefix(std::min<std::size_t>(rest_.size(), 1));
    return items[choice % std::size(items)];
  }

  /// Up to the next `|`, which is dropped.
  std::string_view part() {
    const std::string_view taken = rest_.substr(0, rest_.find('|'));
    rest_.remove_prefix(std::min(rest_.size(), taken.size() + 1));
    return taken;
  }

  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

inline void require(bool holds, std::string_view claim) {
  if (holds) return;
  std::cerr << "not true: " << claim << '\n';
  std::abort();
}

/// Each target defines this. It may throw `Error`, but nothing else.
void fuzz(FuzzInput input);

}  // namespace qieci
