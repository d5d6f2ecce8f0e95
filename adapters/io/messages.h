#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace qieci {

/// Writes to standard error in one call. Never fails the command.
void write_to_stderr(std::string_view text);

/// Each writes one line, after the program's name.
void print_message(std::string_view message);
void print_warning(std::string_view message);

/// Such as "1 record" and "1,024 records".
std::string counted(std::uint64_t count, std::string_view noun);

/// Such as "3.5 MB".
std::string readable_size(double bytes);

}  // namespace qieci
