// The format is that of RFC 1951, section 3.2.7.
#include "codec/block.h"

#include "base/rect.h"

#include "base/glsl.h"

#include "files/lib/deflate.glsl"

enum {
  FIRST_LENGTH = 257,
  DISTANCE_CODES = 30,
  LONGEST_BLOCK_CODE = 14, // Four fit one call of bits_put.
  // The lengths of the codes have a code of their own, with two symbols for runs of zeros.
  FEW_ZEROS = 17,
  MANY_ZEROS = 18,
  HEADER_CODES = 19,
  LONGEST_HEADER_CODE = 7,
};

// A number, as a symbol and the bits that follow its code.
typedef struct {
  int symbol;
  unsigned extra, extra_count;
} Number;

// Each doubling of the value has 2^`precision` symbols.
static inline Number split_number(unsigned value, int precision) {
  const int extra_count = 31 - __builtin_clz(value | 1u << precision) - precision;
  return (Number){(extra_count << precision) + (int)(value >> extra_count),
                  value & ((1u << extra_count) - 1), (unsigned)extra_count};
}

static inline Number length_of(const Repeat *repeat) {
  if (repeat->length == LONGEST_REPEAT)
    return (Number){MAX_SYMBOLS - 1};
  Number number = split_number(repeat->length - 3u, 2);
  number.symbol += FIRST_LENGTH;
  return number;
}

static inline Number distance_of(const Repeat *repeat) {
  return split_number(repeat->distance - 1u, 1);
}

static inline void put_number(Bits *to, const Huffman *huffman, Number number) {
  const unsigned length = huffman->lengths[number.symbol];
  bits_put(to, huffman->codes[number.symbol] | (uint64_t)number.extra << length,
           length + number.extra_count);
}

// ---- The header ----

// Leaves out the last symbols that have no code, and returns how many remain.
static int copy_lengths(uint8_t *to, const Huffman *huffman, int symbols) {
  while (huffman->lengths[symbols - 1] == 0)
    symbols--;
  memcpy(to, huffman->lengths, (size_t)symbols);
  return symbols;
}

static int join_zeros(const uint8_t *lengths, int count, Number *numbers) {
  int joined = 0;
  for (int at = 0; at < count;) {
    int zeros = 0;
    while (at + zeros < count && zeros < 138 && lengths[at + zeros] == 0)
      zeros++;
    numbers[joined++] = zeros >= 11  ? (Number){MANY_ZEROS, (unsigned)zeros - 11, 7}
                        : zeros >= 3 ? (Number){FEW_ZEROS, (unsigned)zeros - 3, 3}
                                     : (Number){lengths[at]};
    at += zeros >= 3 ? zeros : 1;
  }
  return joined;
}

static void put_header(Bits *to, const Huffman *literals, const Huffman *distances) {
  enum { DYNAMIC_BLOCK = 4 };
  static const uint8_t order[HEADER_CODES] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                              11, 4,  12, 3, 13, 2, 14, 1, 15};
  uint8_t lengths[MAX_SYMBOLS + DISTANCE_CODES];
  const int literal_count = copy_lengths(lengths, literals, MAX_SYMBOLS);
  const int distance_count = copy_lengths(lengths + literal_count, distances, DISTANCE_CODES);
  Number numbers[COUNT(lengths)];
  const int count = join_zeros(lengths, literal_count + distance_count, numbers);
  uint32_t weights[HEADER_CODES] = {0};
  for (int i = 0; i < count; i++)
    weights[numbers[i].symbol]++;
  Huffman header;
  huffman_build(&header, weights, HEADER_CODES, LONGEST_HEADER_CODE);

  bits_put(to, DYNAMIC_BLOCK, 3);
  bits_put(to, (unsigned)literal_count - FIRST_LENGTH, 5);
  bits_put(to, (unsigned)distance_count - 1, 5);
  bits_put(to, HEADER_CODES - 4, 4);
  for (int i = 0; i < HEADER_CODES; i++)
    bits_put(to, header.lengths[order[i]], 3);
  for (int i = 0; i < count; i++)
    put_number(to, &header, numbers[i]);
}

// ---- The whole ----

static void fit_codes(const uint8_t *bytes, const Repeat *repeat, Huffman *literals,
                      Huffman *distances) {
  uint32_t counts[MAX_SYMBOLS] = {[END_OF_BLOCK] = 1}, distance_counts[DISTANCE_CODES] = {0};
  for (;; bytes += repeat->literals + repeat->length, repeat++) {
    for (uint32_t i = 0; i < repeat->literals; i++)
      counts[bytes[i]]++;
    if (repeat->length == 0)
      break;
    counts[length_of(repeat).symbol]++;
    distance_counts[distance_of(repeat).symbol]++;
  }
  huffman_build(literals, counts, MAX_SYMBOLS, LONGEST_BLOCK_CODE);
  huffman_build(distances, distance_counts, DISTANCE_CODES, LONGEST_BLOCK_CODE);
}

uint8_t *block_deflate(const uint8_t *bytes, const Repeat *repeats, uint8_t *to) {
  Huffman literals, distances;
  fit_codes(bytes, repeats, &literals, &distances);
  Bits header = {to};
  put_header(&header, &literals, &distances);
  Bits out = header; // A copy whose address goes nowhere can stay in registers.
  for (const Repeat *repeat = repeats;; bytes += repeat->literals + repeat->length, repeat++) {
    huffman_put_bytes(&out, &literals, bytes, repeat->literals);
    if (repeat->length == 0)
      break;
    put_number(&out, &literals, length_of(repeat));
    put_number(&out, &distances, distance_of(repeat));
  }
  huffman_put(&out, &literals, END_OF_BLOCK);
  bits_put_stored_header(&out, 0);
  return out.next;
}
