#include "io/inputs.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "io/file_kinds.h"
#include "io/messages.h"
#include "qieci/error.h"

namespace qieci {
namespace {

namespace fs = std::filesystem;

bool is_hidden(const fs::path& path) {
  const std::string name = path.filename();
  return (name.starts_with('_') || name.starts_with('.')) && name != "." && name != "..";
}

bool is_present(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

/// Sorted. An empty path is the working directory.
std::vector<fs::path> children_of(const fs::path& directory) {
  std::error_code error;
  std::vector<fs::path> children;
  for (const auto& child : fs::directory_iterator(directory.empty() ? "." : directory, error)) {
    children.push_back(directory / child.path().filename());
  }
  if (error)
    throw Error(fmt::format("{}: cannot list it: {}", directory.string(), error.message()));
  std::ranges::sort(children);
  return children;
}

void add_files(const fs::path& path, std::vector<Input>& inputs) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 || ::access(path.c_str(), R_OK) != 0) {
    throw_errno(path.string(), "open it");
  }
  if (!S_ISDIR(status.st_mode)) {
    is_compressed(path.string());  // Refuses an unreadable kind now, not hours into the job.
    inputs.push_back({path == "-" ? "./-" : path});
    if (S_ISREG(status.st_mode)) inputs.back().size = status.st_size;
    return;
  }
  for (const fs::path& child : children_of(path)) {
    if (!is_hidden(child)) add_files(child, inputs);
  }
}

void add_expansions(const std::string& pattern, std::vector<std::string>& patterns) {
  const std::size_t open = pattern.rfind('{');
  const std::size_t close = pattern.find('}', open);
  if (close == std::string::npos) {
    if (std::ranges::count(patterns, pattern) == 0) patterns.push_back(pattern);
    return;
  }
  for (std::size_t start = open + 1; start <= close;) {
    const std::size_t end = std::min(pattern.find(',', start), close);
    add_expansions(
        pattern.substr(0, open) + pattern.substr(start, end - start) + pattern.substr(close + 1),
        patterns);
    start = end + 1;
  }
}

/// glob(3) needs shared libraries at run time, which a static program may not find.
std::vector<fs::path> matches_of(const fs::path& pattern) {
  std::vector<fs::path> matches(1);
  for (const fs::path& part : pattern) {
    const bool is_literal = part.string().find_first_of("*?[\\") == std::string::npos;
    std::vector<fs::path> deeper;
    for (const fs::path& parent : matches) {
      if (is_literal) {
        if (is_present(parent / part)) deeper.push_back(parent / part);
      } else if (parent.empty() || fs::is_directory(parent)) {
        for (const fs::path& child : children_of(parent)) {
          if (!is_hidden(child) && ::fnmatch(part.c_str(), child.filename().c_str(), 0) == 0) {
            deeper.push_back(child);
          }
        }
      }
    }
    matches = std::move(deeper);
  }
  return matches;
}

void add_pattern(const std::string& pattern, std::vector<Input>& inputs) {
  const std::size_t before = inputs.size();
  if (is_present(pattern)) {
    // The shell's `*` passes these too, so they are no error.
    if (is_hidden(pattern)) {
      if (fs::is_regular_file(pattern) && fs::is_empty(pattern)) return;
      print_warning(
          fmt::format("{}: skipped, as in Hadoop, because its name starts with _ or . "
                      "(rename it, or pass it on standard input)",
                      pattern));
      return;
    }
    add_files(pattern, inputs);
  } else if (!pattern.empty()) {
    for (const std::string& alternative : expand_braces(pattern)) {
      for (const fs::path& match : matches_of(alternative)) {
        if (!is_hidden(match)) add_files(match, inputs);
      }
    }
  }
  if (inputs.size() == before)
    throw Error(fmt::format("{}: this input matches no file; check the path", pattern));
}

}  // namespace

std::vector<std::string> split_list(const std::string& list) {
  std::vector<std::string> items(1);
  int depth = 0;
  for (const char c : list) {
    depth += (c == '{' ? 1 : 0) - (c == '}' ? 1 : 0);
    if (c == ',' && depth == 0) {
      items.emplace_back();
    } else {
      items.back() += c;
    }
  }
  return items;
}

std::vector<std::string> expand_braces(const std::string& pattern) {
  std::vector<std::string> patterns;
  add_expansions(pattern, patterns);
  return patterns;
}

bool is_uri(std::string_view path) {
  const std::size_t end = path.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+-.");
  return end != 0 && end != std::string_view::npos && path.substr(end).starts_with(":/");
}

std::string Input::name() const {
  if (split_start != 0)
    return fmt::format("{} (lines counted from byte {})", split_file, split_start);
  if (!split_file.empty()) return split_file;
  return is_standard_input() ? "standard input" : path;
}

File Input::open() const {
  return is_standard_input() ? File::standard_input() : File::open(path, O_RDONLY);
}

std::vector<Input> find_inputs(std::span<const std::string> arguments) {
  if (arguments.empty()) return {Input{}};
  std::vector<Input> inputs;
  for (const std::string& argument : arguments) {
    if (argument == "-") {
      // It can be read only once.
      if (std::ranges::none_of(inputs, &Input::is_standard_input)) inputs.emplace_back();
    } else if (is_present(argument)) {
      add_pattern(argument, inputs);
    } else {
      for (const std::string& pattern : split_list(argument)) add_pattern(pattern, inputs);
    }
  }
  if (inputs.empty()) throw Error("no input is left: names that start with _ or . are skipped");
  return inputs;
}

std::vector<Input> files_under(const std::string& directory) {
  std::vector<Input> files;
  add_files(directory, files);
  return files;
}

}  // namespace qieci
