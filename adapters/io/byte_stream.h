#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "io/file.h"

namespace qieci {

/// Bytes that can only be read in order.
class ByteStream {
 public:
  virtual ~ByteStream() = default;

  /// Waits for at least one byte. Returns 0 only at the end.
  virtual std::size_t read(std::span<char> into) = 0;

  /// How much of the underlying file has been read.
  virtual std::uint64_t file_position() const = 0;
};

class FileStream : public ByteStream {
 public:
  explicit FileStream(File file) : file_(std::move(file)), expected_size_(file_.remaining_size()) {}

  std::size_t read(std::span<char> into) override {
    const std::size_t count = file_.read(into);
    if (count == 0 && position_ < expected_size_.value_or(0)) file_.throw_shrank();
    position_ += count;
    return count;
  }

  std::uint64_t file_position() const override { return position_; }

 private:
  File file_;
  std::optional<std::uint64_t> expected_size_;
  std::uint64_t position_ = 0;
};

}  // namespace qieci
