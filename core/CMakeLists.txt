# Everything but the built-in dictionary, which dict/ compiles with this code.
add_library(qieci_engine OBJECT
  dictionary/costs.cc
  dictionary/dictionary.cc
  dictionary/image.cc
  dictionary/index.cc
  dictionary/lexicon.cc
  dictionary/lexicon_builder.cc
  dictionary/sheet.cc
  dictionary/spaced_lines.cc
  dictionary/synonyms.cc
  dictionary/text_format.cc
  dictionary/text_rows.cc
  kernels/kernels.cc
  segment/base_walk.cc
  segment/best_path.cc
  segment/decoded_text.cc
  segment/explain.cc
  segment/inner_words.cc
  segment/segmenter.cc
  segment/short_words.cc
  segment/user_words.cc
  segment/window.cc
  text/atoms.cc
  text/chars.cc
  text/csv.cc
  text/text.cc
  trie/builder.cc
  trie/double_array.cc)
target_include_directories(qieci_engine PUBLIC include PRIVATE .)
target_link_libraries(qieci_engine PRIVATE qieci::fmt qieci::highway qieci::utf8proc qieci::xxhash)
# Highway's assertions are in its shared library.
set_source_files_properties(kernels/kernels.cc PROPERTIES COMPILE_DEFINITIONS
  "HWY_IS_DEBUG_BUILD=0;HWY_DISABLED_TARGETS=~(HWY_SCALAR|HWY_EMU128|HWY_AVX2|HWY_AVX3|HWY_NEON)")

add_library(qieci_core STATIC dictionary/builtin.cc)
add_library(qieci::core ALIAS qieci_core)
target_compile_features(qieci_core PUBLIC cxx_std_20)
set_target_properties(qieci_core PROPERTIES EXPORT_NAME core)
target_include_directories(qieci_core PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" PRIVATE .)
target_sources(qieci_core PRIVATE $<TARGET_OBJECTS:qieci_engine>)
target_link_libraries(qieci_core PRIVATE $<BUILD_INTERFACE:qieci::utf8proc>)
add_dependencies(qieci_core qieci_builtin_image)
set_source_files_properties(dictionary/builtin.cc PROPERTIES
  COMPILE_DEFINITIONS "QIECI_BUILTIN_IMAGE=\"${QIECI_BUILTIN_IMAGE}\""
  OBJECT_DEPENDS "${QIECI_BUILTIN_IMAGE}")
