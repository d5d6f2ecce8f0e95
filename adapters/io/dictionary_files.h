#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "io/encoding.h"
#include "qieci/lexicon.h"

namespace qieci {

/// A dictionary as users name it: `PATH` or `PATH:NATURE`.
struct DictionaryFile {
  std::string path;
  std::string default_nature = {};

  /// The nature follows the last colon after the last slash.
  static DictionaryFile parse(std::string_view argument);
  bool is_builtin() const { return path == "builtin"; }
};

using WarningSink = std::function<void(const std::string&)>;

/// Merges text dictionaries, directories of them and `.qdict` files, in order. A lone `.qdict` is
/// used in place. Throws `Error` if any is missing, empty or damaged.
Lexicon load_lexicon(std::span<const DictionaryFile> files, Encoding encoding,
                     const WarningSink& warn);

/// Writes by rename, since running jobs map the old file. Refuses to replace any other kind of
/// file.
void save_lexicon(const Lexicon& lexicon, const std::string& path);

}  // namespace qieci
