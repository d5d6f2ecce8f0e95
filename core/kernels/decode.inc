// From UTF-8 to arrays with one element a character.

/// Lane `i` gets the four bytes from `text + i`, the first of them highest.
HWY_INLINE Vector load_overlapping(const char* text) {
#if HWY_TARGET == HWY_SCALAR
  std::uint32_t word = 0;
  std::memcpy(&word, text, sizeof word);
  const Vector words = splat(word);
#else
  const Vector words =
      hn::BitCast(kTag, hn::LoadU(kByteTag, reinterpret_cast<const std::uint8_t*>(text)));
#endif

  // Bytes shuffle only within blocks of four lanes, so first bring block `b` words `b` and up.
  const Vector lane = counting_from(0);
  const Vector within_block = lane & splat(3);
  const Vector blocks = permute(words, hn::ShiftRight<2>(lane) + within_block);
  return hn::TableLookupBytes(blocks, within_block * splat(0x01010101) + splat(0x00010203));
}

/// The code point of the `size`-byte character in the high bytes of `bytes`.
HWY_INLINE Vector code_points(Vector bytes, Vector size) {
  const Vector payload = (bytes << size) >> (splat(32) + size - hn::ShiftLeft<3>(size));
  return (payload & splat(0x7F)) | (hn::ShiftRight<2>(payload) & splat(0xFC0)) |
         (hn::ShiftRight<4>(payload) & splat(0x3F000)) |
         (hn::ShiftRight<6>(payload) & splat(0x1C0000));
}

// No branch depends on the text, so a mix of scripts costs no more than pure Chinese.
std::size_t decode(const char* text, std::size_t size, std::uint32_t first_offset,
                   std::uint32_t* chars, std::uint32_t* offsets) {
  std::size_t count = 0;
  Vector offset = counting_from(first_offset);
  const auto starts_character = [](Vector bytes)
                                    HWY_ATTR { return hn::ShiftRight<30>(bytes) != splat(2); };
  std::size_t at = 0;
  for (; at + kLanes <= size; at += kLanes, offset += splat(kLanes)) {
    const Vector bytes = load_overlapping(text + at);
    count = append_kept(starts_character(bytes), bytes, chars, offset, offsets, count);
  }
  const Vector last_bytes = load_overlapping(text + at);
  count = append_kept(hn::And(starts_character(last_bytes), hn::FirstN(kTag, size - at)),
                      last_bytes, chars, offset, offsets, count);
  // One-byte steps past the end keep the shifts in the last vector defined.
  store(counting_from(first_offset + size), offsets + count);
  offsets[count + kLanes] = static_cast<std::uint32_t>(first_offset + size + kLanes);

  for (std::size_t i = 0; i < count; i += kLanes) {
    store(code_points(load(chars + i), load(offsets + i + 1) - load(offsets + i)), chars + i);
  }
  std::fill_n(chars + count, 2 * kMaxLanes, 0);
  return count;
}

void look_up(const std::uint32_t* table, const std::uint32_t* chars, std::size_t count,
             std::uint32_t* words) {
  gather(table, chars, ~0U, count, words);
}

void mark_runs(const std::uint32_t* HWY_RESTRICT base_words, std::size_t count,
               std::uint32_t* HWY_RESTRICT inside) {
  using char_word::class_of;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t* at = base_words + i;
    inside[i] = is_inside_run(class_of(at[-2]), class_of(at[-1]), class_of(at[0]), class_of(at[1]));
  }
}
