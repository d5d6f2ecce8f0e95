find_package(benchmark REQUIRED)

add_executable(qieci_bench core_bench.cc)
target_link_libraries(qieci_bench PRIVATE qieci::core benchmark::benchmark)
