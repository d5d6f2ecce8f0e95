#include "io/dictionary_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <vector>

#include "io/file.h"
#include "io/file_kinds.h"
#include "io/inputs.h"
#include "io/messages.h"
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

FileContents as_utf8(const FileContents& contents, const std::string& path,
                     const DictionaryEncoding& encoding) {
  if (is_compressed(path)) throw Error(path + ": a dictionary cannot be compressed; unpack it");
  if (!encoding.decode) return contents;
  // Decoding UTF-8 as something else gives words that never match. A few GBK characters can pass
  // for UTF-8, but hardly for its three-byte ones.
  const auto is_wide = [](unsigned char byte) { return byte >= 0xE3; };
  if (is_utf8(contents.bytes) && std::ranges::any_of(contents.bytes, is_wide)) {
    throw Error(
        fmt::format("{}: this is UTF-8, but {} is for all text dictionaries; drop it, or compile "
                    "the other files to a .qdict first",
                    path, encoding.setting));
  }
  return encoding.decode(contents.bytes, path);
}

bool looks_like_a_list(std::string_view cell) {
  const auto has = [&](std::string_view mark) { return cell.find(mark) != std::string_view::npos; };
  return std::ranges::any_of(std::array{",", ";", "|", "，", "；", "、"}, has) ||
         (has(" ") && count_code_points(cell) != cell.size());
}

/// Calls `on_row(path, line, cells)`.
template <typename OnRow>
void for_each_row(std::span<const DictionaryFile> files, const DictionaryEncoding& encoding,
                  OnRow on_row) {
  for (const DictionaryFile& file : with_directories_listed(files)) {
    const FileContents contents = load_file(file.path);
    if (Lexicon::looks_like_image(contents.bytes))
      throw Error(file.path + ": this must be a text file, not a compiled dictionary");
    bool is_empty = true;
    read_word_rows(as_utf8(contents, file.path, encoding).bytes,
                   {.path = file.path, .not_utf8 = encoding.fault},
                   [&](std::size_t line, std::span<const std::string_view> cells) {
                     is_empty = false;
                     on_row(file.path, line, cells);
                   });
    if (is_empty) throw Error(file.path + ": this file is empty; fill it, or leave out its option");
  }
}

}  // namespace

DictionaryFile DictionaryFile::parse(std::string_view argument) {
  const std::size_t colon = argument.find_last_of(":/");
  if (colon == std::string_view::npos || argument[colon] == '/') return {std::string(argument)};
  return {std::string(argument.substr(0, colon)), std::string(argument.substr(colon + 1))};
}

Lexicon load_lexicon(std::span<const DictionaryFile> files, const DictionaryEncoding& encoding,
                     const WarningSink& warn) {
  const std::vector<DictionaryFile> listed = with_directories_listed(files);
  LexiconBuilder builder;
  for (const DictionaryFile& file : listed) {
    const FileContents contents = file.is_builtin() ? FileContents{} : load_file(file.path);
    // By name too, so that a damaged signature is not read as text.
    const bool is_image =
        Lexicon::looks_like_image(contents.bytes) || file.path.ends_with(".qdict");
    if (!file.is_builtin() && !is_image) {
      builder.add_text(as_utf8(contents, file.path, encoding).bytes,
                       {file.path, file.default_nature, warn, encoding.fault});
      continue;
    }
    Lexicon compiled = is_image ? Lexicon::from_image(contents.bytes, contents.owner, file.path)
                                : Lexicon::builtin();
    if (listed.size() == 1 && file.default_nature.empty()) return compiled;
    builder.add(compiled, file.default_nature);
  }
  return builder.build();
}

std::vector<SynonymGroup> load_synonyms(std::span<const DictionaryFile> files,
                                        const DictionaryEncoding& encoding) {
  std::vector<SynonymGroup> groups;
  for_each_row(
      files, encoding,
      [&](const std::string& path, std::size_t line, std::span<const std::string_view> cells) {
        groups.push_back({{cells.begin(), cells.end()}, path, line});
      });
  // A name that has no alias yet may stand alone, but not a line that looks like several.
  const auto lone = [](const SynonymGroup& group) { return group.words.size() == 1; };
  const bool all_lone = std::ranges::all_of(groups, lone);
  for (const SynonymGroup& group : groups) {
    const std::string& name = group.words[0];
    if (lone(group) &&
        (all_lone || looks_like_a_list(name) || name.find(' ') != std::string::npos)) {
      throw Error(
          group.place() +
          ": this line has one name; separate a group's names with tabs, or remove the line");
    }
  }
  return groups;
}

std::vector<std::string> load_word_list(std::span<const DictionaryFile> files,
                                        const DictionaryEncoding& encoding) {
  constexpr const char* kSeveralWords = "this seems to be several words; put one on each line";
  std::vector<std::string> words;
  std::string first_list;
  bool all_lists = true;
  for_each_row(
      files, encoding,
      [&](const std::string& path, std::size_t line, std::span<const std::string_view> cells) {
        if (cells.size() > 1) throw Error(kSeveralWords);
        if (words.empty()) first_list = fmt::format("{}:{}", path, line);
        all_lists &= looks_like_a_list(cells[0]) && count_code_points(cells[0]) > 2;
        words.emplace_back(cells[0]);
      });
  if (all_lists && !words.empty()) throw Error(first_list + ": " + kSeveralWords);
  return words;
}

void warn_of_groups_without_nature(const Dictionary& dictionary,
                                   std::span<const SynonymGroup> groups, const WarningSink& warn) {
  const auto lacks_nature = [&](const SynonymGroup& group) {
    const Entry first = dictionary.entry(dictionary.find(group.words[0])[0]);
    return first.natures.empty() && group.file_name() == first.source;
  };
  const auto first = std::ranges::find_if(groups, lacks_nature);
  if (first == groups.end()) return;
  warn(
      fmt::format("{}: \"{}\" is in no dictionary, so its group has the nature userDefine ({} in "
                  "all); start each line with a word of your dictionary",
                  first->place(), first->words[0],
                  counted(static_cast<std::uint64_t>(std::ranges::count_if(groups, lacks_nature)),
                          "such group")));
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
