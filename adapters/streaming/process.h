#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/signals.h"

namespace qieci {

/// Another program to run. No shell is involved.
struct Process {
  std::vector<std::string> arguments;  ///< The first is the program.
  std::string directory;

  /// Returns its exit status. All that it prints goes to standard error. If one of `signals`
  /// arrives, ends it and throws `Error`.
  int run(const DeferredSignals& signals) const;

  /// Its standard output, if it succeeds. Its standard error is dropped.
  std::optional<std::string> output(const DeferredSignals& signals) const;

  /// A command for a POSIX shell that does the same.
  std::string shell_command() const;
};

}  // namespace qieci
