// Walks a trie from every position at once, level by level. No probe waits for another or for a
// mispredicted branch, so their cache misses overlap.
//
// Gathers need no bounds tests: codes come from the trie's own table, and `DoubleArray::is_safe`
// holds. Walks stop at the end of the window, where the code is 0.

HWY_INLINE Vector low_half(Vector value) { return value & splat(0xFFFF); }

HWY_INLINE Mask has_class(Vector base_words, CharClass flag) {
  return has_bit(base_words, flag << char_word::kClassShift);
}

/// The vector form of `(check & check::filter_bit(code)) != 0`.
HWY_INLINE Mask passes_filter(Vector checks, Vector words) {
  const Vector bit = hn::Max((words & splat(15)) | splat(16), splat(check::kFirstFilterBit));
  return has_bit(checks >> bit, 1);
}

HWY_INLINE Vector with_next_code(Vector positions, Vector next_words) {
  return positions | hn::ShiftLeft<16>(next_words);
}

HWY_INLINE Mask is_word_of_one(Vector base_words, Mask may_start, Vector next_inside_run) {
  return hn::And(hn::And(may_start, has_bit(base_words, check::kTerminal)),
                 is_zero(next_inside_run));
}

HWY_INLINE Vector id_without_entry(Vector base_words, Mask may_start) {
  return hn::IfThenElse(may_start,
                        hn::ShiftRight<char_word::kClassShift>(base_words) & splat(kNatureFlags),
                        splat(kInsideRunId));
}

void start_user_walks(const std::uint32_t* user_words, std::size_t begin, std::size_t end,
                      NodeList& walks, NodeList& matches) {
  const NodeList walk_arrays = walks;
  std::size_t walk_count = 0;
  matches.size = 0;
  Vector position = counting_from(begin);
  for (std::size_t i = begin; i < end; i += kLanes, position += splat(kLanes)) {
    const Vector first = load(user_words + i);
    const Vector second = load(user_words + i + 1);
    const Mask goes_on = hn::AndNot(is_zero(second), passes_filter(first, second));
    walk_count = append_kept(goes_on, with_next_code(position, second), walk_arrays.positions,
                             low_half(first), walk_arrays.nodes, walk_count);
    const Mask is_word = has_bit(first, check::kTerminal);
    if (HWY_UNLIKELY(!hn::AllFalse(kTag, is_word))) {
      matches.size = append_kept(is_word, position, matches.positions, low_half(first),
                                 matches.nodes, matches.size);
    }
  }
  walks.size = walk_count;
}

void start_base_walks(const DoubleArray& trie, const std::uint32_t* base_words,
                      const std::uint32_t* inside_run, std::size_t begin, std::size_t end,
                      Steps steps, NodeList& walks) {
  const NodeList walk_arrays = walks;
  // Short loops keep more probes in flight. Until the last, `steps` holds their results.
  gather(trie.bases.data(), base_words + begin, check::kLabel, end - begin, steps.ids + begin);
  for (std::size_t i = begin; i < end; i += kLanes) {
    store(load(steps.ids + i) + low_half(load(base_words + i + 1)), steps.ids + i);
  }
  look_up(trie.checks.data(), steps.ids + begin, end - begin, steps.lengths + begin);

  std::size_t walk_count = 0;
  Vector position = counting_from(begin);
  for (std::size_t i = begin; i < end; i += kLanes, position += splat(kLanes)) {
    const Vector first = load(base_words + i);
    const Vector second = load(base_words + i + 1);
    const Vector third = load(base_words + i + 2);
    const Vector node = load(steps.ids + i);
    const Vector node_check = load(steps.lengths + i);

    const Mask may_start = is_zero(load(inside_run + i));
    const Mask found = hn::And(may_start, is_zero(low_half(node_check ^ second)));
    const Mask word_of_two = hn::And(hn::And(found, has_bit(node_check, check::kTerminal)),
                                     is_zero(load(inside_run + i + 2)));
    const Mask word_of_one = is_word_of_one(first, may_start, load(inside_run + i + 1));
    const Mask before_percent = hn::And(has_class(first, kDigit), has_class(second, kPercent));

    const Vector entry_id =
        hn::IfThenElse(word_of_two, node, low_half(first)) + splat(Dictionary::kFirstEntryId);
    store(hn::IfThenElse(hn::Or(word_of_one, word_of_two), entry_id,
                         id_without_entry(first, may_start)),
          steps.ids + i);
    const Mask takes_two = hn::Or(word_of_two, hn::AndNot(word_of_one, before_percent));
    store(hn::IfThenElse(takes_two, splat(2), splat(1)), steps.lengths + i);

    walk_count = append_kept(hn::And(found, passes_filter(node_check, third)),
                             with_next_code(position, third), walk_arrays.positions, node,
                             walk_arrays.nodes, walk_count);
  }
  walks.size = walk_count;
}

void advance_walks(const DoubleArray& trie, const std::uint32_t* words, std::size_t depth,
                   NodeList& walks, NodeList& matches) {
  const NodeList under_way = walks;
  const NodeList match_arrays = matches;
  // The lanes past the end probe slot 0, which is vacant.
  store(hn::Zero(kTag), under_way.positions + under_way.size);
  store(hn::Zero(kTag), under_way.nodes + under_way.size);
  look_up(trie.bases.data(), under_way.nodes, under_way.size, under_way.nodes);
  for (std::size_t i = 0; i < under_way.size; i += kLanes) {
    store(load(under_way.nodes + i) + hn::ShiftRight<16>(load(under_way.positions + i)),
          under_way.nodes + i);
  }
  // Matches are appended no faster than these two are consumed, so they can share arrays.
  gather(words + depth, under_way.positions, 0xFFFF, under_way.size, match_arrays.positions);
  look_up(trie.checks.data(), under_way.nodes, under_way.size, match_arrays.nodes);

  std::size_t walk_count = 0;
  std::size_t match_count = 0;
  for (std::size_t i = 0; i < under_way.size; i += kLanes) {
    const Vector walk = load(under_way.positions + i);
    const Vector position = low_half(walk);
    const Vector node = load(under_way.nodes + i);
    const Vector node_check = load(match_arrays.nodes + i);
    const Vector next = load(match_arrays.positions + i);
    const Mask found = low_half(node_check) == hn::ShiftRight<16>(walk);
    match_count = append_kept(hn::And(found, has_bit(node_check, check::kTerminal)), position,
                              match_arrays.positions, node, match_arrays.nodes, match_count);
    walk_count =
        append_kept(hn::And(found, passes_filter(node_check, next)), with_next_code(position, next),
                    under_way.positions, node, under_way.nodes, walk_count);
  }
  walks.size = walk_count;
  matches.size = match_count;
}
