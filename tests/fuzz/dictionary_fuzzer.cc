// A text dictionary is refused, or gives an image that opens and holds all its entries.
#include <array>

#include "fuzz/fuzz_input.h"
#include "qieci/error.h"
#include "qieci/lexicon.h"

namespace qieci {

void fuzz(FuzzInput input) {
  const TextDictionaryOptions options{input.pick(std::array{"words.txt", "words.csv"})};
  LexiconBuilder builder;
  builder.add_text(input.rest(), options);
  const Lexicon lexicon = builder.build();
  try {
    LexiconBuilder again;
    again.add(Lexicon::from_image(lexicon.image(), nullptr, "image"));
    require(again.build().size() == lexicon.size(), "no entry is lost");
  } catch (const Error& error) {
    require(false, error.what());
  }
  read_word_rows(input.rest(), options, [](std::size_t /*line*/, auto cells) {
    require(!cells.empty() && !cells[0].empty(), "a row has a word");
  });
}

}  // namespace qieci
