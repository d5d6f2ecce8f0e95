#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "streaming/process.h"

namespace qieci {

/// Hadoop's file systems, through `hadoop fs`.
class HadoopFiles {
 public:
  /// `shell` is `hadoop fs` with the user's settings. Its program is empty if there is none.
  HadoopFiles(Process shell, const DeferredSignals& signals)
      : shell_(std::move(shell)), signals_(signals) {}

  /// Nothing if Hadoop cannot be asked.
  std::optional<bool> default_is_local() const;

  /// Whether `directory` exists. Throws `Error` if it does and is not safe to replace: it is not a
  /// finished job's output, or one of `inputs`, which may be globs, reaches into it.
  bool holds_earlier_output(const std::string& directory,
                            std::span<const std::string> inputs) const;

  // These throw `Error` if they fail.
  void fetch(const std::string& uri, const std::string& local_path) const;
  void remove(const std::string& path) const;
  /// If this fails, `target` is still whole, under the name that the error gives.
  void replace(const std::string& target, const std::string& replacement) const;

 private:
  Process command(std::vector<std::string> arguments) const;
  void require(std::vector<std::string> arguments, const std::string& failure) const;

  Process shell_;
  const DeferredSignals& signals_;
};

}  // namespace qieci
