#include "io/block_reader.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <mutex>

#include "io/byte_stream.h"
#include "io/codecs.h"

namespace qieci {
namespace {

constexpr std::size_t kNotFound = std::string_view::npos;

bool is_line_end(char c) { return c == '\n' || c == '\r'; }

std::size_t find_line_end(std::string_view bytes, std::size_t from) {
  const std::size_t lf = bytes.find('\n', from);
  return std::min(lf, bytes.substr(0, lf).find('\r', from));
}

/// Makes `storage`, from `begin` on, the block's text.
void set_text(Block& block, std::size_t begin) {
  PageBuffer& storage = block.storage;
  if (storage.size() > begin && !is_line_end(storage.view().back())) storage.push_back('\n');
  const std::string_view bytes = storage.view();
  std::size_t kept = std::min(bytes.find('\r', begin), bytes.size());
  for (std::size_t cr = kept; cr < bytes.size();) {
    const std::size_t next_cr = std::min(bytes.find('\r', cr + 1), bytes.size());
    if (bytes.substr(cr, 2) != "\r\n") storage.data()[kept++] = '\n';
    std::memmove(storage.data() + kept, storage.data() + cr + 1, next_cr - cr - 1);
    kept += next_cr - cr - 1;
    cr = next_cr;
  }
  block.text = bytes.substr(begin, kept - begin);
}

/// Block `n` holds the lines that start within the `n`th stretch of `block_bytes`.
class SplitReader final : public BlockReader {
 public:
  SplitReader(File file, std::uint64_t size, std::size_t block_bytes)
      : file_(std::move(file)), size_(size), block_bytes_(block_bytes) {}

  bool next(Block& block) override {
    block.number = next_number_++;
    const std::uint64_t begin = block.number * block_bytes_;
    if (begin >= size_) return false;
    block.file_bytes = std::min<std::uint64_t>(block_bytes_, size_ - begin);
    block.precedes_overlong_line = false;

    // The byte before `begin` shows whether a line starts there. A whole cache line keeps the
    // kernel's copy aligned, which makes it three times as fast.
    const std::uint64_t origin = begin - std::min<std::uint64_t>(begin, 64);
    PageBuffer& storage = block.storage;
    storage.clear();
    const std::size_t own_end = begin - origin + block.file_bytes;
    read_more(origin, own_end + kUsualOverhang, storage);

    const std::size_t first =
        begin == 0 ? 0 : after_line_end(find_line_end(storage.view(), begin - origin - 1), storage);
    if (first >= own_end) {
      block.text = {};
      return true;
    }
    const std::size_t last_start = storage.view().substr(0, own_end - 1).find_last_of("\r\n") + 1;
    std::size_t end = find_line_end(storage.view(), own_end - 1);
    while (end == kNotFound && origin + storage.size() < size_ &&
           storage.size() - last_start <= kMaxLineBytes) {
      const std::size_t searched = storage.size();
      read_more(origin, block_bytes_, storage);
      end = find_line_end(storage.view(), searched);
    }
    block.precedes_overlong_line = std::min(end, storage.size()) - last_start > kMaxLineBytes;
    storage.resize(block.precedes_overlong_line ? last_start
                                                : std::min(end, storage.size() - 1) + 1);
    set_text(block, first);
    return true;
  }

 private:
  static constexpr std::size_t kUsualOverhang = 1024;

  static std::size_t after_line_end(std::size_t end, const PageBuffer& storage) {
    if (end == kNotFound) return kNotFound;
    return end + (storage.view().substr(end, 2) == "\r\n" ? 2 : 1);
  }

  void read_more(std::uint64_t origin, std::size_t wanted, PageBuffer& storage) const {
    const std::uint64_t offset = origin + storage.size();
    const std::size_t count = std::min<std::uint64_t>(wanted, size_ - offset);
    file_.read_at(offset, {storage.room(count), count});
    storage.resize(storage.size() + count);
  }

  File file_;
  std::uint64_t size_;
  std::size_t block_bytes_;
  std::atomic<std::size_t> next_number_ = 0;
};

class StreamReader final : public BlockReader {
 public:
  StreamReader(std::unique_ptr<ByteStream> stream, std::size_t block_bytes)
      : stream_(std::move(stream)), block_bytes_(block_bytes) {}

  bool next(Block& block) override {
    std::size_t begin = 0;
    {
      const std::scoped_lock lock(mutex_);
      if (ended_) return false;
      ended_ = true;  // Stays set if reading throws, so that no other thread reads on.
      const std::uint64_t position = stream_->file_position();
      ended_ = !read_lines(block);
      block.number = next_number_++;
      block.file_bytes = stream_->file_position() - position;
      const std::string_view bytes = block.storage.view();
      if (after_cr_ && bytes.starts_with('\n')) begin = 1;
      after_cr_ = bytes.ends_with('\r');
    }
    set_text(block, begin);
    return true;
  }

 private:
  /// Returns whether there may be more.
  bool read_lines(Block& block) {
    PageBuffer& storage = block.storage;
    storage.clear();
    storage.append(partial_line_);
    for (;;) {
      const std::size_t searched = storage.size();
      const std::size_t count = stream_->read({storage.room(block_bytes_), block_bytes_});
      storage.resize(searched + count);
      const std::size_t first_end = find_line_end(storage.view(), searched);
      block.precedes_overlong_line = std::min(first_end, storage.size()) > kMaxLineBytes;
      if (block.precedes_overlong_line) storage.resize(0);
      if (block.precedes_overlong_line || count == 0) return false;
      if (first_end != kNotFound) break;
    }
    const std::size_t end = storage.view().find_last_of("\r\n") + 1;
    partial_line_ = storage.view().substr(end);
    storage.resize(end);
    return true;
  }

  std::mutex mutex_;
  std::unique_ptr<ByteStream> stream_;
  std::size_t block_bytes_;
  std::string partial_line_;
  std::size_t next_number_ = 0;
  bool after_cr_ = false;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<BlockReader> BlockReader::open(const Input& input, const ReadOptions& options) {
  File file = input.open();
  const bool compressed = is_compressed(input.path);
  const std::optional<std::uint64_t> size = file.remaining_size();
  if (size.value_or(0) < input.size.value_or(0)) file.throw_shrank();
  if (size && !compressed && !input.is_standard_input()) {
    return std::make_unique<SplitReader>(std::move(file), *size, options.block_bytes);
  }
  std::unique_ptr<ByteStream> stream = std::make_unique<FileStream>(std::move(file));
  if (compressed) stream = decompress(std::move(stream), input.path);
  return std::make_unique<StreamReader>(std::move(stream), options.block_bytes);
}

}  // namespace qieci
