#include "io/codecs.h"

#include <bzlib.h>
#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <new>
#include <vector>

#include "qieci/error.h"

namespace qieci {
namespace {

/// The loop that all codecs share.
class Decompressor : public ByteStream {
 public:
  Decompressor(std::unique_ptr<ByteStream> archive, std::string_view path)
      : archive_(std::move(archive)), path_(path) {}
  Decompressor(const Decompressor&) = delete;
  Decompressor& operator=(const Decompressor&) = delete;

  std::size_t read(std::span<char> into) final {
    std::span<char> room = into;
    while (room.size() == into.size()) {
      if (input_.empty()) input_ = std::span(buffer_).first(archive_->read(buffer_));
      const bool at_end = input_.empty();
      if (!inside_member_) {
        // Block devices and some writers pad an archive with zeros.
        while (!input_.empty() && input_[0] == 0 && member_count_ > 0) input_ = input_.subspan(1);
        if (at_end && member_count_ > 0) break;
        if (!at_end && input_.empty()) continue;
        start_member();
        ++member_count_;
      }
      inside_member_ = !decode(input_, room);
      if (inside_member_ && at_end && room.size() == into.size()) fail("it is cut short");
    }
    return into.size() - room.size();
  }

  std::uint64_t file_position() const final { return archive_->file_position(); }

 protected:
  virtual void start_member() = 0;

  /// Advances both spans, and returns whether the member has ended.
  virtual bool decode(std::span<char>& input, std::span<char>& output) = 0;

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(
        fmt::format("{}: cannot decompress: {}; copy the archive again, or check that its "
                    "extension is right",
                    path_, cause));
  }

  /// For zlib and bzip2, whose streams have the same fields.
  template <typename Stream, typename Call>
  static int call_with(Stream& stream, std::span<char>& input, std::span<char>& output, Call call) {
    stream.next_in = reinterpret_cast<decltype(stream.next_in)>(input.data());
    stream.avail_in = static_cast<unsigned>(input.size());
    stream.next_out = reinterpret_cast<decltype(stream.next_out)>(output.data());
    stream.avail_out = static_cast<unsigned>(output.size());
    const int status = call();
    input = input.last(stream.avail_in);
    output = output.last(stream.avail_out);
    return status;
  }

 private:
  std::unique_ptr<ByteStream> archive_;
  std::string path_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{128} << 10);
  std::span<char> input_;
  bool inside_member_ = false;
  std::size_t member_count_ = 0;
};

class Zlib final : public Decompressor {
 public:
  using Decompressor::Decompressor;
  ~Zlib() override { inflateEnd(&stream_); }

 private:
  void start_member() override {
    constexpr int kGzipOrZlibHeader = 32;
    inflateEnd(&stream_);
    if (inflateInit2(&stream_, MAX_WBITS + kGzipOrZlibHeader) != Z_OK) throw std::bad_alloc();
  }

  bool decode(std::span<char>& input, std::span<char>& output) override {
    const int status =
        call_with(stream_, input, output, [&] { return inflate(&stream_, Z_NO_FLUSH); });
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
      fail(stream_.msg != nullptr ? stream_.msg : zError(status));
    }
    return status == Z_STREAM_END;
  }

  z_stream stream_{};
};

class Bzip2 final : public Decompressor {
 public:
  using Decompressor::Decompressor;
  ~Bzip2() override { BZ2_bzDecompressEnd(&stream_); }

 private:
  void start_member() override {
    BZ2_bzDecompressEnd(&stream_);
    if (BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) throw std::bad_alloc();
  }

  bool decode(std::span<char>& input, std::span<char>& output) override {
    const int status =
        call_with(stream_, input, output, [&] { return BZ2_bzDecompress(&stream_); });
    if (status != BZ_OK && status != BZ_STREAM_END) fail("this is not valid bzip2 data");
    return status == BZ_STREAM_END;
  }

  bz_stream stream_{};
};

class Zstd final : public Decompressor {
 public:
  using Decompressor::Decompressor;
  ~Zstd() override { ZSTD_freeDStream(stream_); }

 private:
  void start_member() override {
    if (stream_ == nullptr) stream_ = ZSTD_createDStream();
    if (stream_ == nullptr) throw std::bad_alloc();
  }

  bool decode(std::span<char>& input, std::span<char>& output) override {
    ZSTD_inBuffer in{input.data(), input.size(), 0};
    ZSTD_outBuffer out{output.data(), output.size(), 0};
    const std::size_t status = ZSTD_decompressStream(stream_, &out, &in);
    if (ZSTD_isError(status) != 0) fail(ZSTD_getErrorName(status));
    input = input.subspan(in.pos);
    output = output.subspan(out.pos);
    return status == 0;
  }

  ZSTD_DStream* stream_ = nullptr;
};

}  // namespace

std::unique_ptr<ByteStream> decompress(std::unique_ptr<ByteStream> archive, std::string_view path) {
  if (codec_of(path) == Codec::kBzip2) return std::make_unique<Bzip2>(std::move(archive), path);
  if (codec_of(path) == Codec::kZstd) return std::make_unique<Zstd>(std::move(archive), path);
  return std::make_unique<Zlib>(std::move(archive), path);
}

}  // namespace qieci
