find_package(Threads REQUIRED)
qieci_import(bzip2 libbz2-dev bzlib.h bz2)
qieci_import(cli11 libcli11-dev CLI/CLI.hpp)
qieci_import(icu libicu-dev unicode/ucnv.h icuuc)
qieci_import(json libboost-json*-dev boost/json.hpp boost_json)
qieci_import(toml libtomlplusplus-dev toml++/toml.h)
qieci_import(zlib zlib1g-dev zlib.h z)
qieci_import(zstd libzstd-dev zstd.h zstd)

include(io/icu_data.cmake)

add_library(qieci_adapters STATIC
  io/block_reader.cc
  io/codecs.cc
  io/dictionary_files.cc
  io/encoding.cc
  io/file.cc
  io/file_kinds.cc
  io/inputs.cc
  io/job_output.cc
  io/machine.cc
  io/messages.cc
  io/page_buffer.cc
  io/signals.cc
  job/count_record.cc
  job/counter.cc
  job/cutter.cc
  job/job.cc
  job/job_file.cc
  job/job_spec.cc
  job/json_fields.cc
  job/json_string.cc
  job/key_template.cc
  job/mapper.cc
  job/merge.cc
  job/nature_filter.cc
  job/record_format.cc
  job/records.cc
  job/resources.cc
  job/shuffle.cc
  job/sorted_batch.cc
  job/source.cc
  job/spill_file.cc
  job/tally.cc
  job/token_writer.cc
  local/cut_inputs.cc
  local/output_directory.cc
  local/progress.cc
  local/results.cc
  local/runner.cc
  local/team.cc
  streaming/hadoop_files.cc
  streaming/hadoop_task.cc
  streaming/installation.cc
  streaming/process.cc
  streaming/shipment.cc
  streaming/stream_tasks.cc
  streaming/submit.cc
  tools/evaluation.cc
  tools/gold_corpus.cc
  tools/lookup.cc)
target_include_directories(qieci_adapters PUBLIC .)
target_link_libraries(qieci_adapters
  PUBLIC qieci::core qieci::fmt Threads::Threads
  PRIVATE qieci::bzip2 qieci::icu qieci::json qieci::toml qieci::xxhash qieci::zlib qieci::zstd)

set(cli_sources cli/dictionary_commands.cc cli/job_commands.cc cli/main.cc cli/options.cc)
add_executable(qieci ${cli_sources})
set_target_properties(qieci PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(qieci PRIVATE QIECI_VERSION="${PROJECT_VERSION}")
target_link_libraries(qieci PRIVATE qieci_adapters qieci::cli11)
if(QIECI_STATIC)
  target_link_options(qieci PRIVATE -static)
endif()

# Code that runs once is large and gains nothing from -O3 but a longer build.
set_source_files_properties(${cli_sources} job/job_file.cc
  PROPERTIES COMPILE_OPTIONS -O1)
