#include "io/file_kinds.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "qieci/error.h"
#include "qieci/text.h"

namespace qieci {
namespace {

struct Archive {
  std::string_view extension;
  Codec codec;
  std::size_t mebibytes;
};

constexpr std::array<Archive, 4> kArchives{{{".gz", Codec::kZlib, 1},
                                            {".deflate", Codec::kZlib, 1},
                                            {".bz2", Codec::kBzip2, 4},
                                            {".zst", Codec::kZstd, 9}}};

constexpr std::array<std::string_view, 13> kUnreadable{
    ".7z",  ".lz4", ".lzo", ".orc",  ".parquet", ".rar", ".snappy",
    ".tar", ".tgz", ".xls", ".xlsx", ".xz",      ".zip"};

std::string extension_of(std::string_view path) {
  const std::string extension = std::filesystem::path(path).extension();
  return is_utf8(extension) ? folded(extension) : "";
}

const Archive* archive_for(std::string_view path) {
  const auto* archive = std::ranges::find(kArchives, extension_of(path), &Archive::extension);
  return archive == kArchives.end() ? nullptr : archive;
}

}  // namespace

std::string content_extension(std::string_view path) {
  if (const Archive* archive = archive_for(path)) path.remove_suffix(archive->extension.size());
  return extension_of(path);
}

bool is_compressed(std::string_view path) {
  if (const std::string extension = content_extension(path);
      std::ranges::count(kUnreadable, extension) != 0) {
    throw Error(
        fmt::format("{}: cannot read {} files; unpack or export it as text, which may be "
                    "compressed with gzip, bzip2 or zstd",
                    path, extension));
  }
  return archive_for(path) != nullptr;
}

Codec codec_of(std::string_view path) { return archive_for(path)->codec; }

std::size_t decompression_bytes(std::string_view path) {
  const Archive* archive = archive_for(path);
  return archive != nullptr ? archive->mebibytes << 20 : 0;
}

}  // namespace qieci
