#pragma once

#include <string>

#include "job/job_spec.h"

namespace qieci {

/// Reads a TOML job file. Paths in it are relative to the file. Throws `Error` with the line of
/// any mistake.
JobSpec read_job_file(const std::string& path);

/// A job file with the same settings.
std::string job_file_text(const JobSpec& spec);

}  // namespace qieci
