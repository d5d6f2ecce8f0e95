#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "qieci/segmenter.h"
#include "segment/decoded_text.h"

namespace qieci {

/// What `Mode::kSearch` adds to the most probable path.
class InnerWords {
 public:
  InnerWords(const Kernels& kernels, const Dictionary::Impl& dictionary)
      : dictionary_(dictionary), word_(kernels) {}

  /// Delivers each of `tokens`, and after it the words of two or more characters inside it.
  void expand(std::string_view text, std::span<const Token> tokens, const TokenSink& sink);

 private:
  void add_words_inside(const Token& token);

  const Dictionary::Impl& dictionary_;
  DecodedText word_;
  std::vector<Token> expanded_;
};

}  // namespace qieci
