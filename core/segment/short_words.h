// Matching rule 4: very short user words must fit their surroundings.
#pragma once

#include <cstddef>

#include "dictionary/dictionary_impl.h"
#include "segment/window.h"

namespace qieci {

/// Whether the user word of `length` characters at `position` may count: either it is not one or
/// two Han characters, or the most probable reading has a boundary at both its ends.
bool user_word_fits(const Layer& base, const Window& window, std::size_t position,
                    std::size_t length);

}  // namespace qieci
