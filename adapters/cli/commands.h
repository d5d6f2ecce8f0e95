#pragma once

#include <CLI/CLI.hpp>

namespace qieci {

/// Adds the subcommands, which run as `program` finishes parsing. One that runs another
/// program puts its exit status in `status`.
void add_commands(CLI::App& program, int& status);

}  // namespace qieci
