#include "io/dictionary_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <vector>

#include "io/codecs.h"
#include "io/file.h"
#include "io/inputs.h"
#include "qieci/error.h"
#include "qieci/text.h"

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

FileContents as_utf8(const FileContents& contents, const std::string& path, Encoding encoding) {
  if (is_compressed(path)) throw Error(path + ": a dictionary cannot be compressed; unpack it");
  if (encoding.is_utf8()) return contents;
  // Decoding UTF-8 as something else gives words that never match. A few GBK characters can pass
  // for UTF-8, but hardly for its three-byte ones.
  const auto is_wide = [](unsigned char byte) { return byte >= 0xE3; };
  if (is_utf8(contents.bytes) && std::ranges::any_of(contents.bytes, is_wide)) {
    throw Error(path +
                ": this is UTF-8, but --dict-encoding is for all text dictionaries; drop the "
                "option, or compile the other files to a .qdict first");
  }
  const auto text = std::make_shared<PageBuffer>();
  Decoder(encoding, path).decode(contents.bytes, true, *text);
  return {text->view(), text};
}

}  // namespace

DictionaryFile DictionaryFile::parse(std::string_view argument) {
  const std::size_t colon = argument.find_last_of(":/");
  if (colon == std::string_view::npos || argument[colon] == '/') return {std::string(argument)};
  return {std::string(argument.substr(0, colon)), std::string(argument.substr(colon + 1))};
}

Lexicon load_lexicon(std::span<const DictionaryFile> files, Encoding encoding,
                     const WarningSink& warn) {
  const std::vector<DictionaryFile> listed = with_directories_listed(files);
  LexiconBuilder builder;
  for (const DictionaryFile& file : listed) {
    const FileContents contents = file.is_builtin() ? FileContents{} : load_file(file.path);
    // By name too, so that a damaged signature is not read as text.
    const bool is_image =
        Lexicon::looks_like_image(contents.bytes) || file.path.ends_with(".qdict");
    if (!file.is_builtin() && !is_image) {
      builder.add_text(
          as_utf8(contents, file.path, encoding).bytes,
          {file.path, file.default_nature, warn, encoding.describe_fault("--dict-encoding")});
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
