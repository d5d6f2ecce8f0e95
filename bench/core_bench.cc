// Times the library in memory. As with the peers, which take a Rust `str`, the text is not checked
// for being UTF-8.
// Usage: qieci_bench TEXT USER_DICTIONARY [benchmark options]
#include <benchmark/benchmark.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>

#include "qieci/segmenter.h"

namespace {

using Method = void (qieci::Segmenter::*)(std::string_view, const qieci::TokenSink&);

std::string read_file(const char* path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

/// Passes the text in pieces that end at a line end and have at least `piece_size` bytes.
void time_method(benchmark::State& state, const qieci::Dictionary& dictionary,
                 qieci::SegmenterOptions options, Method method, std::string_view text,
                 std::size_t piece_size) {
  qieci::Segmenter segmenter(dictionary, options);
  std::size_t tokens = 0;
  const qieci::TokenSink sink = [&](std::span<const qieci::Token> batch) {
    benchmark::DoNotOptimize(batch.data());
    tokens += batch.size();
  };
  for ([[maybe_unused]] auto iteration : state) {
    tokens = 0;
    for (std::string_view rest = text; !rest.empty();) {
      const std::size_t size = std::min(rest.find('\n', piece_size), rest.size() - 1) + 1;
      (segmenter.*method)(rest.substr(0, size), sink);
      rest.remove_prefix(size);
    }
  }
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(text.size()));
  state.counters["tokens"] = static_cast<double>(tokens);
}

}  // namespace

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (argc != 3) {
    std::cerr << "usage: qieci_bench TEXT USER_DICTIONARY [benchmark options]\n";
    return 2;
  }
  const std::string text = read_file(argv[1]);
  qieci::LexiconBuilder user_words;
  user_words.add_text(read_file(argv[2]), {.path = argv[2]});
  const qieci::Dictionary base_only;
  const qieci::Dictionary with_user(qieci::Lexicon::builtin(), user_words.build());

  for (const qieci::CpuPath path : qieci::supported_cpu_paths()) {
    const auto add = [&](const std::string& name, const qieci::Dictionary& dictionary,
                         Method method, std::size_t piece_size,
                         qieci::Mode mode = qieci::Mode::kFmm) {
      const std::string full_name = name + "/" + std::string(to_string(path));
      benchmark::RegisterBenchmark(full_name.c_str(), time_method, dictionary,
                                   qieci::SegmenterOptions{mode, path, true}, method,
                                   std::string_view(text), piece_size)
          ->Unit(benchmark::kMillisecond)
          ->UseRealTime()
          ->ComputeStatistics(
              "min", [](const std::vector<double>& runs) { return std::ranges::min(runs); });
    };
    add("fmm", base_only, &qieci::Segmenter::segment, text.size());
    add("best", base_only, &qieci::Segmenter::segment, text.size(), qieci::Mode::kBest);
    add("search", base_only, &qieci::Segmenter::segment, text.size(), qieci::Mode::kSearch);
    add("best_by_line", base_only, &qieci::Segmenter::segment, 0, qieci::Mode::kBest);
    add("fmm_by_line", base_only, &qieci::Segmenter::segment, 0);
    add("fmm_with_user_words", with_user, &qieci::Segmenter::segment, text.size());
    add("user_words_only", with_user, &qieci::Segmenter::find_user_words, text.size());
  }
  benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
