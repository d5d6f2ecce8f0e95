#include "io/dictionary_files.h"

#include <fmt/core.h>

#include <filesystem>
#include <optional>
#include <vector>

#include "io/file.h"
#include "io/inputs.h"
#include "qieci/error.h"

namespace qieci {
namespace {

std::vector<DictionaryFile> with_directories_listed(std::span<const DictionaryFile> files) {
  std::vector<DictionaryFile> listed;
  for (const DictionaryFile& file : files) {
    if (file.is_builtin() || !std::filesystem::is_directory(file.path)) {
      listed.push_back(file);
      continue;
    }
    const std::vector<Input> found = files_under(file.path);
    if (found.empty())
      throw Error(fmt::format("{}: this directory holds no dictionary", file.path));
    for (const Input& input : found) listed.push_back({input.path, file.default_nature});
  }
  return listed;
}

}  // namespace

DictionaryFile DictionaryFile::parse(std::string_view argument) {
  const std::size_t colon = argument.find_last_of(":/");
  if (colon == std::string_view::npos || argument[colon] == '/') return {std::string(argument)};
  return {std::string(argument.substr(0, colon)), std::string(argument.substr(colon + 1))};
}

Lexicon load_lexicon(std::span<const DictionaryFile> files, const WarningSink& warn) {
  const std::vector<DictionaryFile> listed = with_directories_listed(files);
  LexiconBuilder builder;
  for (const DictionaryFile& file : listed) {
    const FileContents contents = file.is_builtin() ? FileContents{} : load_file(file.path);
    // By name too, so that a damaged signature is not read as text.
    const bool is_image =
        Lexicon::looks_like_image(contents.bytes) || file.path.ends_with(".qdict");
    if (!file.is_builtin() && !is_image) {
      builder.add_text(contents.bytes, {file.path, file.default_nature, warn});
      continue;
    }
    Lexicon compiled = is_image ? Lexicon::from_image(contents.bytes, contents.owner, file.path)
                                : Lexicon::builtin();
    if (listed.size() == 1 && file.default_nature.empty()) return compiled;
    builder.add(compiled, file.default_nature);
  }
  return builder.build();
}

void save_lexicon(const Lexicon& lexicon, const std::string& path) {
  if (std::filesystem::is_regular_file(path) && !path.ends_with(".qdict")) {
    const FileContents existing = load_file(path);
    if (!existing.bytes.empty() && !Lexicon::looks_like_image(existing.bytes)) {
      throw Error(
          fmt::format("{}: will not replace this, as it is not a compiled dictionary; "
                      "choose a name that ends in .qdict",
                      path));
    }
  }
  replace_file(path, lexicon.image());
}

}  // namespace qieci
