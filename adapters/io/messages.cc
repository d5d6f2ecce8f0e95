#include "io/messages.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdio>

namespace qieci {

void write_to_stderr(std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

void print_message(std::string_view message) {
  // On a terminal, first erase the progress bar.
  write_to_stderr(
      fmt::format("{}qieci: {}\n", ::isatty(STDERR_FILENO) != 0 ? "\r\x1B[K" : "", message));
}

void print_warning(std::string_view message) { print_message(fmt::format("warning: {}", message)); }

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

std::string readable_size(double bytes) {
  constexpr std::array<std::string_view, 5> kUnits{"B", "kB", "MB", "GB", "TB"};
  std::size_t unit = 0;
  for (; bytes >= 1000 && unit + 1 < kUnits.size(); ++unit) bytes /= 1000;
  return fmt::format("{:.{}f} {}", bytes, unit == 0 ? 0 : 1, kUnits[unit]);
}

}  // namespace qieci
