// Subcommands run as `program` finishes parsing.
#pragma once

#include <CLI/CLI.hpp>

namespace qieci {

/// Those that read records. One that runs another program puts its exit status in `status`.
void add_job_commands(CLI::App& program, int& status);

/// Those that make and examine dictionaries.
void add_dictionary_commands(CLI::App& program);

}  // namespace qieci
