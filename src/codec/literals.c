#include "codec/literals.h"

#include "base/rect.h"

#include "base/glsl.h"

#include "files/lib/deflate.glsl"

// ---- Sampling the piece ----

static unsigned zero_word_length(const Huffman *huffman) {
  return huffman->lengths[0] + huffman->lengths[SEVEN_MORE] + 1u;
}

void literals_fit(LiteralCode *code, const uint8_t *bytes, uint32_t size) {
  uint32_t counts[LITERAL_CODES] = {0}, weights[LITERAL_CODES] = {0};
  for (uint32_t i = 0; i < COUNTED_WORDS; i++) {
    const uint64_t word = load_word(bytes + 8 * (size_t)sample_place(i, size / 8));
    counts[SEVEN_MORE] += word == 0;
    for (int byte = 0; byte < 8; byte++)
      counts[word >> 8 * byte & 0xFF]++;
  }
  counts[0] -= 7 * counts[SEVEN_MORE];
  for (int symbol = 0; symbol < LITERAL_CODES; symbol++)
    weights[symbol] = symbol_weight(symbol, counts[symbol]);
  huffman_build(&code->huffman, weights, LITERAL_CODES, LONGEST_LITERAL);
  code->counted_bits = counts[SEVEN_MORE];
  for (int symbol = 0; symbol < LITERAL_CODES; symbol++)
    code->counted_bits += counts[symbol] * code->huffman.lengths[symbol];
  code->shortest_repeat =
      shortest_repeat(code->counted_bits, counts[SEVEN_MORE], zero_word_length(&code->huffman));
}

// The size in bits of the span as literals, assuming that it starts on an 8-byte boundary.
static uint32_t span_bits(const Huffman *huffman, const uint8_t *span, uint32_t length) {
  uint32_t bits = 0;
  for (uint32_t at = 0; at < length;)
    if (at % 8 == 0 && at + 8 <= length && load_word(span + at) == 0) {
      bits += zero_word_length(huffman);
      at += 8;
    } else {
      bits += huffman->lengths[span[at++]];
    }
  return bits;
}

static bool is_run(const uint8_t *span) {
  uint64_t changes = 0;
  for (uint32_t at = 0; at < SPAN_BYTES; at += 8)
    changes |= load_word(span + at) ^ load_word(span + at + 1);
  return changes == 0;
}

static uint32_t nearby_saving(const Huffman *huffman, const uint8_t *span) {
  for (uint32_t distance = 1; distance <= NEARBY_BYTES; distance++)
    if (memcmp(span, span + distance, 4) == 0) {
      const uint32_t length = (uint32_t)common_length(span, span + distance, SPAN_BYTES);
      return repeat_saving(length, span_bits(huffman, span, length));
    }
  return 0;
}

static uint32_t far_saving(const LiteralCode *code, const uint8_t *bytes, uint32_t size) {
  const uint32_t shortest = code->shortest_repeat;
  uint32_t masks[4], places[HASHED_SPANS], slots[HASHED_SPANS], earliest[1 << SLOT_BITS];
  for (uint32_t word = 0; word < 4; word++)
    masks[word] = span_mask(word, shortest);
  memset(earliest, 0xFF, sizeof earliest);
  for (uint32_t i = 0; i < HASHED_SPANS; i++) {
    uint32_t start[4];
    places[i] = span_place(i, size);
    memcpy(start, bytes + places[i], sizeof start);
    slots[i] = span_slot(start[0] & masks[0], start[1] & masks[1], start[2] & masks[2],
                         start[3] & masks[3]);
    earliest[slots[i]] = (uint32_t)smaller(earliest[slots[i]], places[i]);
  }
  // Drops each span that is the first with its hash. That is about half of them, so a branch in the
  // next loop would often be mispredicted.
  int later = 0;
  for (int i = 0; i < HASHED_SPANS; i++) {
    places[later] = places[i];
    slots[later] = slots[i];
    later += earliest[slots[i]] < places[i];
  }
  uint32_t saving = 0;
  for (int i = 0; i < later; i++) {
    const uint8_t *span = bytes + places[i];
    const uint32_t length = (uint32_t)common_length(span, bytes + earliest[slots[i]], SPAN_BYTES);
    if (length >= shortest)
      saving += repeat_saving(length, span_bits(&code->huffman, span, length));
  }
  return saving;
}

bool literals_suffice(const LiteralCode *code, const uint8_t *bytes, uint32_t size) {
  uint32_t runs = 0, saving = 0;
  for (uint32_t i = 0; i < NEARBY_SPANS; i++) {
    runs += is_run(bytes + span_place(i, size));
    if (!is_smooth(code->counted_bits))
      saving += nearby_saving(&code->huffman, bytes + span_place(i, size));
  }
  return nearby_repeats_are_rare(runs, saving) &&
         far_repeats_are_rare(far_saving(code, bytes, size), code->counted_bits, size);
}

// ---- Writing ----

static void put_header(Bits *to, const Huffman *huffman) {
  bits_put(to, BLOCK_START_0, 32);
  bits_put(to, BLOCK_START_1, 32);
  bits_put(to, BLOCK_START_2, BLOCK_START_BITS - 64);
  for (int symbol = 0; symbol < LITERAL_CODES; symbol++)
    bits_put(to, reverse_bits(huffman->lengths[symbol], 4), 4);
  bits_put(to, reverse_bits(1, 4), 4);
}

// A table that codes several small residuals with one look-up. Its index packs `width` bits of each
// residual. It also holds the code of a word of eight zeros.
typedef struct {
  uint64_t codes[256], zero_code;
  uint8_t lengths[256], zero_length;
} GroupTable;

static void fill_group_table(GroupTable *groups, const Huffman *huffman, int width) {
  for (int group = 0; group < 256; group++) {
    groups->codes[group] = groups->lengths[group] = 0;
    for (int at = 0; at < 8; at += width) {
      const uint8_t residual = (uint8_t)((group >> at) % (1 << width) - (1 << width) / 2);
      groups->codes[group] |= (uint64_t)huffman->codes[residual] << groups->lengths[group];
      groups->lengths[group] += huffman->lengths[residual];
    }
  }
  groups->zero_code = huffman->codes[0] | (uint32_t)huffman->codes[SEVEN_MORE]
                                              << huffman->lengths[0];
  groups->zero_length = (uint8_t)zero_word_length(huffman);
}

// Writes the word's eight residuals and returns true, if each fits in `width` (2 or 4) bits and
// their codes fit into one call of bits_put.
FORMULA bool put_small_residuals(Bits *to, const GroupTable *groups, int width, uint64_t word) {
  const uint64_t each = 0x0101010101010101u, values = UINT64_C(1) << width;
  uint64_t packed = ((word & 0x7F * each) + values / 2 * each) ^ (word & 0x80 * each);
  if (packed & (256 - values) * each)
    return false;
  packed |= packed >> (8 - width);
  if (width == 2)
    packed |= packed >> 12;
  uint64_t bits = 0;
  unsigned count = 0;
  for (int i = 0; i < width; i++) {
    const uint8_t group = (uint8_t)(packed >> 64 / width * i);
    bits |= groups->codes[group] << count % 64;
    count += groups->lengths[group];
  }
  // Zero words occur at random, so a branch would often be mispredicted.
  const uint64_t if_zero = -(uint64_t)(word == 0);
  bits ^= (bits ^ groups->zero_code) & if_zero;
  count ^= (count ^ groups->zero_length) & (unsigned)if_zero;
  if (count <= MOST_BITS)
    bits_put(to, bits, count);
  return count <= MOST_BITS;
}

// Taking `out` by value lets it stay in registers.
FORMULA Bits put_words(Bits out, const Huffman *huffman, int width, const uint8_t *bytes,
                       size_t size) {
  GroupTable groups;
  fill_group_table(&groups, huffman, width);
  size_t at = 0;
  for (; at + 8 <= size; at += 8)
    if (!put_small_residuals(&out, &groups, width, load_word(bytes + at)))
      huffman_put_bytes(&out, huffman, bytes + at, 8);
  huffman_put_bytes(&out, huffman, bytes + at, size - at);
  return out;
}

uint8_t *literals_deflate(const LiteralCode *code, const uint8_t *bytes, size_t size, uint8_t *to) {
  const Huffman *huffman = &code->huffman;
  Bits out = {to};
  put_header(&out, huffman);
  // Two bits hold the residuals from -2 to 1. A long code for 2 means that others are rare.
  const bool is_narrow = huffman->lengths[2] >= 7;
  out =
      is_narrow ? put_words(out, huffman, 2, bytes, size) : put_words(out, huffman, 4, bytes, size);
  huffman_put(&out, huffman, END_OF_BLOCK);
  bits_put_stored_header(&out, 0);
  return out.next;
}
