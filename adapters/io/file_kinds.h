// As in Hadoop, a file's extension alone says how it is compressed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace qieci {

/// The last extension, in lower case and with its dot, after dropping that of a codec.
std::string content_extension(std::string_view path);

/// Throws `Error` for a kind of archive that cannot be read.
bool is_compressed(std::string_view path);

/// What one thread needs to decompress such a file at the usual settings; 0 if it is plain.
std::size_t decompression_bytes(std::string_view path);

enum class Codec : std::uint8_t { kZlib, kBzip2, kZstd };

/// Requires `is_compressed(path)`.
Codec codec_of(std::string_view path);

}  // namespace qieci
