#include "streaming/submit.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "io/codecs.h"
#include "io/file.h"
#include "io/inputs.h"
#include "io/messages.h"
#include "job/job.h"
#include "streaming/hadoop_task.h"
#include "streaming/installation.h"
#include "streaming/shipment.h"

namespace qieci {
namespace {

namespace fs = std::filesystem;

using Strings = std::vector<std::string>;

/// Holds the generated files, and an empty directory to submit from: in local mode, a file there
/// would silently stand in for the link of the same name.
class WorkDirectory {
 public:
  explicit WorkDirectory(const std::string& parent)
      : path_(fs::absolute(parent) / "qieci-job-XXXXXX") {
    const auto is_plain = [](unsigned char c) {
      return std::isalnum(c) != 0 || c == '/' || c == '.' || c == '_' || c == '-';
    };
    if (!std::ranges::all_of(path_, is_plain)) {
      throw Error(
          parent +
          ": Hadoop cannot ship files from a path with such characters; choose another --temp-dir");
    }
    if (::mkdtemp(path_.data()) == nullptr)
      throw_errno(parent, "create a directory there (see --temp-dir)");
    fs::create_directory(empty());
  }
  WorkDirectory(const WorkDirectory&) = delete;
  WorkDirectory& operator=(const WorkDirectory&) = delete;
  ~WorkDirectory() {
    std::error_code ignored;
    if (!kept_) fs::remove_all(path_, ignored);
  }

  fs::path path() const { return path_; }
  fs::path empty() const { return path() / "empty"; }
  void keep() { kept_ = true; }

 private:
  std::string path_;
  bool kept_ = false;
};

std::optional<std::string> property(const Submission& submission, const std::string& name) {
  std::optional<std::string> last;
  for (const std::string& setting : submission.properties) {
    if (setting.starts_with(name + '=')) last = setting.substr(name.size() + 1);
  }
  return last;
}

void add_properties(const Strings& properties, Strings& arguments) {
  for (const std::string& setting : properties) arguments.insert(arguments.end(), {"-D", setting});
}

bool is_relative(const std::string& path) { return !is_uri(path) && !path.starts_with('/'); }

/// On HDFS a relative path starts at the user's home, and can stay. On the local file system it
/// starts at this directory, which the job does not run in.
void resolve_relative_paths(Submission& submission, const HadoopFiles& files) {
  if (!is_relative(submission.output) && std::ranges::none_of(submission.inputs, is_relative))
    return;
  const std::optional<std::string> named = property(submission, "fs.defaultFS");
  std::optional<bool> is_local = named ? named->starts_with("file:") : files.default_is_local();
  if (!is_local) {  // A dry run with no Hadoop to ask.
    const std::string& first = submission.inputs.front();
    const std::string fixed = first.substr(0, first.find_first_of("*?[{"));
    is_local =
        !is_uri(first) &&
        fs::exists(fixed == first ? fs::path(first) : fs::absolute("./" + fixed).parent_path());
  }
  if (!*is_local) return;

  const fs::path here = fs::current_path();
  std::string as_glob;
  for (const char c : here.string()) {
    if (std::string_view("*?[]{}\\").find(c) != std::string_view::npos) as_glob += '\\';
    as_glob += c;
  }
  for (std::string& input : submission.inputs) {
    if (is_relative(input)) input = fs::path(as_glob) / input;
  }
  if (is_relative(submission.output)) submission.output = here / submission.output;
}

/// How each container is shared between this program and the JVM that feeds it.
struct TaskMemory {
  std::uint64_t mebibytes;
  Strings properties;
};

TaskMemory plan_memory(const Submission& submission, const Resources& resources,
                       const Shipment& shipment) {
  constexpr std::uint64_t kUsualJvm =
      kDefaultContainerMebibytes - task_share_of(kDefaultContainerMebibytes);
  constexpr std::uint64_t kJvmBesideHeap = 192;
  constexpr std::uint64_t kLeastHeap = 160;  // Its sort buffer alone takes 100.
  constexpr std::uint64_t kLeastForCounting = 64;

  std::uint64_t smallest = UINT64_MAX;
  Strings unset;
  for (const char* name : {"mapreduce.map.memory.mb", "mapreduce.reduce.memory.mb"}) {
    const auto given = parse_count(property(submission, name).value_or(""));
    if (!given) unset.emplace_back(name);
    smallest = std::min(smallest, given.value_or(UINT64_MAX));
  }
  const std::uint64_t usual =
      task_share_of(unset.empty() ? smallest : std::min(smallest, kDefaultContainerMebibytes));
  TaskMemory memory{resources.memory_bytes != 0
                        ? ((resources.memory_bytes - 1) >> 20) + 1
                        : std::max(usual, (shipment.dictionary_bytes >> 20) + kLeastForCounting),
                    {}};
  const std::uint64_t wanted = std::max(memory.mebibytes + kUsualJvm, kDefaultContainerMebibytes);
  for (const std::string& name : unset) {
    smallest = std::min(smallest, wanted);
    if (wanted > kDefaultContainerMebibytes)
      memory.properties.push_back(fmt::format("{}={}", name, wanted));
  }
  if (smallest < memory.mebibytes + kJvmBesideHeap + kLeastHeap) {
    throw Error(
        fmt::format("a container of {} MB leaves the JVM no room beside {}M for qieci; ask "
                    "for a larger one, or lower --memory",
                    smallest, memory.mebibytes));
  }
  const std::uint64_t heap_percent =
      std::max<std::uint64_t>(1, (smallest - memory.mebibytes - kJvmBesideHeap) * 100 / smallest);
  memory.properties.push_back(fmt::format("mapreduce.job.heap.memory-mb.ratio=0.{:02}",
                                          std::min<std::uint64_t>(heap_percent, 80)));
  return memory;
}

/// Generic options must come first, and of two values for a property the later stands.
void add_job_arguments(const Submission& submission, const Shipment& shipment,
                       const TaskMemory& memory, const std::string& output, Strings& arguments) {
  add_properties(
      {"mapreduce.job.name=qieci", "mapreduce.input.fileinputformat.input.dir.recursive=true"},
      arguments);
  add_properties(memory.properties, arguments);
  add_properties(submission.properties, arguments);
  if (submission.reducers != 0)
    add_properties({fmt::format("mapreduce.job.reduces={}", submission.reducers)}, arguments);
  for (const char* side : {"map", "reduce"}) {
    add_properties({fmt::format("stream.num.{}.output.key.fields={}", side, shipment.key_fields)},
                   arguments);
  }
  arguments.insert(arguments.end(), {"-files", fmt::format("{}", fmt::join(shipment.files, ","))});
  for (const std::string& input : submission.inputs)
    arguments.insert(arguments.end(), {"-input", input});
  arguments.insert(
      arguments.end(),
      {"-output", output, "-mapper",
       fmt::format("./{} map --job {} --memory {}M", kShippedProgram, kShippedJob,
                   memory.mebibytes),
       "-reducer", fmt::format("./{} reduce --memory {}M", kShippedProgram, memory.mebibytes)});
}

void check_and_tidy(Submission& submission) {
  for (const char* name : {"mapreduce.job.reduces", "mapred.reduce.tasks"}) {
    if (submission.reducers == 0 && property(submission, name) == "0") {
      throw Error(
          fmt::format("-D {}=0 would leave each task's partial counts unsummed; remove it", name));
    }
  }
  Strings inputs;
  for (const std::string& list : submission.inputs)
    std::ranges::move(split_list(list), std::back_inserter(inputs));
  if (std::ranges::count(inputs, "") + std::ranges::count(inputs, "-") != 0) {
    throw Error("Hadoop reads only paths: an input is empty or is standard input");
  }
  submission.inputs = std::move(inputs);
  while (submission.output.size() > 1 && submission.output.ends_with('/'))
    submission.output.pop_back();
}

}  // namespace

int submit_job(const JobSpec& spec, const Resources& resources, Submission submission) {
  check_and_tidy(submission);
  // A directory's files are known only to the tasks.
  const JobShape shape(spec);
  for (const std::string& input : submission.inputs) {
    const std::string extension = content_extension(input);
    if (spec.input_format || extension == ".tsv" || extension == ".csv" || extension == ".jsonl")
      shape.format.layout_of({input});
  }
  const Installation installation = Installation::find(submission.streaming_jar);
  const DeferredSignals signals;
  WorkDirectory work(resources.usable_temp_dir());
  Process shell{{installation.hadoop, "fs"}, work.empty()};
  add_properties(submission.properties, shell.arguments);
  const HadoopFiles files(shell, signals);

  const Shipment shipment =
      Shipment::prepare(spec, work.path(), submission.dry_run ? nullptr : &files);
  const TaskMemory memory = plan_memory(submission, resources, shipment);
  Process job{installation.streaming, work.empty()};
  if (job.arguments.empty()) {
    if (!submission.dry_run) {
      throw Error(
          "cannot find Hadoop Streaming; set HADOOP_HOME, put mapred or hadoop on PATH, or pass "
          "--streaming-jar");
    }
    job.arguments = {"mapred", "streaming"};
  }
  resolve_relative_paths(submission, files);

  if (submission.dry_run) {
    if (submission.overwrite)
      print_warning("this command does not overwrite; it fails if the output exists");
    add_job_arguments(submission, shipment, memory, submission.output, job.arguments);
    File::standard_output().write(job.shell_command());
    work.keep();
    return 0;
  }
  if (!submission.overwrite || !files.holds_earlier_output(submission.output, submission.inputs)) {
    add_job_arguments(submission, shipment, memory, submission.output, job.arguments);
    return job.run(signals);
  }
  // Beside the output, under a name that Hadoop skips as input.
  const std::string staging = submission.output.substr(0, submission.output.rfind('/') + 1) + '_' +
                              work.path().filename().string();
  add_job_arguments(submission, shipment, memory, staging, job.arguments);
  const int status = job.run(signals);
  if (status == 0) {
    files.replace(submission.output, staging);
  } else {
    files.remove(staging);
  }
  return status;
}

}  // namespace qieci
