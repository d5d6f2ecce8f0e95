#pragma once

#include <memory>
#include <string_view>

#include "io/byte_stream.h"
#include "io/file_kinds.h"

namespace qieci {

/// Reads every member of an archive, and throws `Error` if it is damaged or cut short. Requires
/// `is_compressed(path)`.
std::unique_ptr<ByteStream> decompress(std::unique_ptr<ByteStream> archive, std::string_view path);

}  // namespace qieci
