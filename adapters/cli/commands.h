#pragma once

#include <CLI/CLI.hpp>

namespace qieci {

/// Adds the subcommands, which run as `program` finishes parsing.
void add_commands(CLI::App& program);

}  // namespace qieci
