#include "streaming/hadoop_files.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "io/environment.h"
#include "io/inputs.h"
#include "io/job_output.h"
#include "qieci/error.h"

namespace qieci {
namespace {

namespace fs = std::filesystem;

/// The names along an absolute path, without scheme and authority. Dropping those can only make
/// two paths look the same, which errs on the safe side.
std::vector<std::string> names_along(std::string path) {
  if (is_uri(path)) {
    path.erase(0, path.find(':') + 1);
    if (path.starts_with("//")) path.replace(0, path.find('/', 2), "/");
  }
  const std::string user = environment("HADOOP_USER_NAME");
  const fs::path home = fs::path("/user") / (user.empty() ? environment("USER") : user);
  std::vector<std::string> names;
  for (const fs::path& name : (home / path).lexically_normal().relative_path()) {
    if (!name.empty()) names.push_back(name);
  }
  return names;
}

bool reaches_into(const std::string& input, const std::string& directory) {
  const std::vector<std::string> target = names_along(directory);
  return std::ranges::any_of(expand_braces(input), [&](const std::string& glob) {
    const std::vector<std::string> patterns = names_along(glob);
    for (std::size_t i = 0; i < std::min(patterns.size(), target.size()); ++i) {
      if (::fnmatch(patterns[i].c_str(), target[i].c_str(), 0) != 0) return false;
    }
    return true;
  });
}

}  // namespace

Process HadoopFiles::command(std::vector<std::string> arguments) const {
  if (shell_.arguments[0].empty())
    throw Error("this needs the hadoop command; set HADOOP_HOME, or put it on PATH");
  arguments.insert(arguments.begin(), shell_.arguments.begin(), shell_.arguments.end());
  return {std::move(arguments), shell_.directory};
}

void HadoopFiles::require(std::vector<std::string> arguments, const std::string& failure) const {
  if (command(std::move(arguments)).run(signals_) != 0) throw Error(failure);
}

std::optional<bool> HadoopFiles::default_is_local() const {
  if (shell_.arguments[0].empty()) return std::nullopt;
  // A heading, and then a line that starts with the file system's URI.
  const std::string table = command({"-df", "/"}).output(signals_).value_or("");
  if (table.find(":/") == std::string::npos) return std::nullopt;
  return table.find("\nfile:/") != std::string::npos;
}

bool HadoopFiles::holds_earlier_output(const std::string& directory,
                                       std::span<const std::string> inputs) const {
  if (directory.find_first_of("*?[]{}\\") != std::string::npos) {
    throw Error(directory + ": Hadoop would take this for a glob; choose a plainer output");
  }
  // If this fails for another reason, Hadoop itself refuses to write over the directory.
  const std::optional<std::string> listing =
      command({"-ls", "-R", "-C", directory}).output(signals_);
  if (!listing) return false;

  const std::vector<std::string> own_names = names_along(directory);
  std::vector<std::string> held;
  std::istringstream lines(*listing);
  for (std::string line; std::getline(lines, line);) {
    const std::vector<std::string> names = names_along(line);
    held.push_back(names.size() == own_names.size() + 1 ? names.back() : line);
  }
  require_job_output(directory, held);
  for (const std::string& input : inputs) {
    if (reaches_into(input, directory)) refuse_to_replace_input(directory, input);
  }
  return true;
}

void HadoopFiles::fetch(const std::string& uri, const std::string& local_path) const {
  require({"-get", uri, local_path}, uri + ": cannot fetch this file");
}

void HadoopFiles::remove(const std::string& path) const {
  require({"-rm", "-r", "-f", path}, path + ": cannot remove this; do so yourself");
}

void HadoopFiles::replace(const std::string& target, const std::string& replacement) const {
  const std::string earlier = replacement + "-earlier";
  require({"-mv", target, earlier},
          fmt::format("{}: cannot replace this; the new output is in {}", target, replacement));
  require({"-mv", replacement, target},
          fmt::format("{}: cannot create this; the new output is in {} and the earlier in {}",
                      target, replacement, earlier));
  remove(earlier);
}

}  // namespace qieci
