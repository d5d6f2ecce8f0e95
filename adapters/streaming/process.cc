#include "streaming/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "io/file.h"

namespace qieci {
namespace {

/// Under a POSIX locale, Java turns other characters in its arguments into `?`.
std::vector<std::string> with_needed_locale(std::vector<std::string> arguments) {
  const auto is_ascii = [](const std::string& text) {
    return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
  };
  if (!std::ranges::all_of(arguments, is_ascii))
    arguments.insert(arguments.begin(), {"env", "LC_ALL=C.UTF-8"});
  return arguments;
}

pid_t start(const Process& process, int output, int errors) {
  std::vector<std::string> arguments = with_needed_locale(process.arguments);
  std::vector<char*> pointers(arguments.size() + 1);
  std::ranges::transform(arguments, pointers.begin(),
                         [](std::string& text) { return text.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, process.directory.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  pid_t child = 0;
  const int error =
      posix_spawnp(&child, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) throw_errno(arguments[0], "run it");
  return child;
}

int wait_for(pid_t child, const DeferredSignals& signals) {
  int status = 0;
  try {
    for (pid_t ended = 0; ended != child; ended = ::waitpid(child, &status, WNOHANG)) {
      if (ended < 0) throw_errno("Hadoop", "wait for it");
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      signals.throw_if_interrupted();
    }
  } catch (...) {
    if (::waitpid(child, &status, WNOHANG) == 0 && ::kill(child, SIGTERM) == 0)
      ::waitpid(child, &status, 0);
    throw;
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-+=.,/:@").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return text;
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? R"('\'')" : std::string(1, c);
  return word + "'";
}

}  // namespace

int Process::run(const DeferredSignals& signals) const {
  return wait_for(start(*this, STDERR_FILENO, STDERR_FILENO), signals);
}

std::optional<std::string> Process::output(const DeferredSignals& signals) const {
  const File printed = File::anonymous(directory);
  const File dropped = File::open("/dev/null", O_WRONLY);
  if (wait_for(start(*this, printed.descriptor(), dropped.descriptor()), signals) != 0)
    return std::nullopt;
  std::string text(static_cast<std::size_t>(::lseek(printed.descriptor(), 0, SEEK_END)), '\0');
  printed.read_at(0, text);
  return text;
}

std::string Process::shell_command() const {
  std::string command = fmt::format("(cd {} &&", shell_word(directory));
  for (const std::string& argument : with_needed_locale(arguments)) {
    command += (argument.starts_with('-') ? " \\\n  " : " ") + shell_word(argument);
  }
  return command + ")\n";
}

}  // namespace qieci
