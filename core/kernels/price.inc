// The costs of the most probable path, for all steps short enough to have an array of their own.

HWY_INLINE Vector byte_of(Vector value, int index) {
  return hn::ShiftRightSame(value, 8 * index) & splat(0xFF);
}

/// Fetches the costs into the arrays that `price_short_steps` fills last.
HWY_INLINE void fetch_costs(const Costs& costs, BaseText text, Steps forward, std::size_t begin,
                            std::size_t end, std::uint32_t* HWY_RESTRICT nodes,
                            std::uint32_t* HWY_RESTRICT rows, std::uint32_t* HWY_RESTRICT ones,
                            std::uint32_t* HWY_RESTRICT high_halves) {
  const std::uint32_t* HWY_RESTRICT chars = text.chars;
  const std::uint32_t* HWY_RESTRICT words = text.words;
  for (std::size_t i = begin; i < end + kMaxLanes; ++i) {
    const std::uint32_t row = words[i] != kBlank ? (words[i] & check::kLabel) + 1 : 0;
    rows[i] = is_han(chars[i]) ? row : 0;
  }
  for (std::size_t i = begin; i < end; i += kLanes) {
    const Vector first_entry = splat(Dictionary::kFirstEntryId);
    store(hn::Max(load(forward.ids + i), first_entry) - first_entry, nodes + i);
  }
  const std::uint8_t* HWY_RESTRICT by_node = costs.by_node.data();
  const CharCosts* HWY_RESTRICT by_char = costs.by_char.data();
  const auto fetch_row = [&](std::size_t i) {
    const auto halves = std::bit_cast<std::array<std::uint32_t, 2>>(by_char[rows[i]]);
    rows[i] = halves[0];
    high_halves[i] = halves[1];
  };
  for (std::size_t i = begin; i < end; ++i) {
    nodes[i] = by_node[nodes[i]];
    ones[i] = by_node[char_word::code_of(words[i])];
    fetch_row(i);
  }
  for (std::size_t i = end; i < end + kShortStep - 1; ++i) fetch_row(i);
}

void price_short_steps(const Costs& costs, BaseText text, Steps forward, std::size_t begin,
                       std::size_t end, const ShortSteps& short_steps) {
  const ShortSteps out = short_steps;
  // Each vector reads these ahead of where it writes them.
  std::uint32_t* low_halves = out.costs[2];
  std::uint32_t* high_halves = out.costs[3];
  fetch_costs(costs, text, forward, begin, end, out.costs[1], low_halves, out.costs[0],
              high_halves);

  const Vector none = splat(kNoStep);
  const Vector unknown_cost = splat(costs.by_node[0]);
  const Vector triple_id = splat(costs.triples_are_names ? kNameId : kNewWordId);
  for (std::size_t i = begin; i < end; i += kLanes) {
    const auto role = [&](std::size_t ahead, CharRole which) HWY_ATTR {
      const Vector cost =
          byte_of(load((which < 4 ? low_halves : high_halves) + i + ahead), which % 4);
      return hn::IfThenElse(cost == splat(kNeverInRole), splat(kNoStep / kShortStep), cost);
    };
    const auto if_ends_at = [&](std::size_t length, Vector cost) HWY_ATTR {
      const Mask is_step = hn::And(is_zero(load(text.inside_run + i + length)),
                                   less(cost, splat(kNoStep / kShortStep)));
      return hn::IfThenElse(is_step, cost, none);
    };
    const Vector pair = if_ends_at(2, role(0, kPairFirst) + role(1, kPairLast));
    const Vector triple =
        if_ends_at(3, role(0, kTripleFirst) + role(1, kTripleMiddle) + role(2, kTripleLast));
    const Vector foreign_start = role(0, kForeignFirst) + role(1, kForeignMiddle);
    const Vector foreign_of_three = if_ends_at(3, foreign_start + role(2, kForeignLast));
    const Vector foreign_of_four =
        if_ends_at(4, foreign_start + role(2, kForeignMiddle) + role(3, kForeignLast));

    const Vector first = load(text.words + i);
    const Vector second = load(text.words + i + 1);
    const Vector forward_id = load(forward.ids + i);
    const Mask may_start = is_zero(load(text.inside_run + i));
    const Mask word_of_one = hn::And(hn::And(may_start, has_bit(first, check::kTerminal)),
                                     is_zero(load(text.inside_run + i + 1)));
    const Mask word_of_two = hn::AndNot(less(forward_id, splat(Dictionary::kFirstEntryId)),
                                        load(forward.lengths + i) == splat(2));
    const Mask before_percent =
        hn::AndNot(word_of_one, hn::And(has_class(first, kDigit), has_class(second, kPercent)));
    const Vector plain_cost = hn::IfThenElseZero(may_start, unknown_cost);
    const Vector plain_id = hn::IfThenElse(
        may_start, hn::ShiftRight<char_word::kClassShift>(first) & splat(kNatureFlags),
        splat(kInsideRunId));

    store(hn::IfThenElse(word_of_one, load(out.costs[0] + i),
                         hn::IfThenElse(before_percent, none, plain_cost)),
          out.costs[0] + i);
    store(hn::IfThenElse(word_of_one, low_half(first) + splat(Dictionary::kFirstEntryId), plain_id),
          out.ids[0] + i);
    store(hn::IfThenElse(word_of_two, hn::Min(load(out.costs[1] + i), pair),
                         hn::IfThenElse(before_percent, plain_cost, pair)),
          out.costs[1] + i);
    store(hn::IfThenElse(hn::Or(word_of_two, before_percent), forward_id, splat(kNewWordId)),
          out.ids[1] + i);
    store(hn::Min(triple, foreign_of_three), out.costs[2] + i);
    store(hn::IfThenElse(less(foreign_of_three, triple), splat(kNameId), triple_id),
          out.ids[2] + i);
    store(foreign_of_four, out.costs[3] + i);
    store(splat(kNameId), out.ids[3] + i);
    const Mask counts = hn::Or(has_class(first, kNumeral), has_class(first, kDigit));
    store(hn::VecFromMask(kTag, hn::And(counts, has_class(second, kNumeral))), out.has_others + i);
  }
}

void choose_short_steps(const ShortSteps& short_steps, const std::uint32_t* totals,
                        std::size_t begin, std::size_t end, Steps steps) {
  const ShortSteps from = short_steps;
  for (std::size_t i = begin; i < end; i += kLanes) {
    Vector length = splat(1);
    Vector id = load(from.ids[0] + i);
    for (std::size_t k = 1; k < kShortStep; ++k) {
      const Mask is_best = load(from.costs[k] + i) + load(totals + i + k + 1) == load(totals + i);
      length = hn::IfThenElse(is_best, splat(k + 1), length);
      id = hn::IfThenElse(is_best, load(from.ids[k] + i), id);
    }
    store(length, steps.lengths + i);
    store(id, steps.ids + i);
  }
}
