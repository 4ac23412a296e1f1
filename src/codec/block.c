// Writes a deflate block whose Huffman codes are built from exact counts (RFC 1951, section 3.2.7).
#include "codec/repeats.h"

#include "base/rect.h"

#include "base/glsl.h"

#include "files/lib/deflate.glsl"

enum {
  FIRST_LENGTH = 257,
  DISTANCE_CODES = 30,
  LONGEST_BLOCK_CODE = 14, // Four such codes fit into one call of bits_put.
  // The header has its own Huffman code for the code lengths, with two symbols for runs of zeros.
  FEW_ZEROS = 17,
  MANY_ZEROS = 18,
  HEADER_CODES = 19,
  LONGEST_HEADER_CODE = 7,
};

// A length or distance as deflate codes it: a Huffman symbol, followed by extra bits.
typedef struct {
  int symbol;
  unsigned extra, extra_count;
} CodedValue;

// Each range from 2^n to 2^(n+1) is divided among 2^`precision` symbols.
static inline CodedValue code_value(unsigned value, int precision) {
  const int extra_count = 31 - __builtin_clz(value | 1u << precision) - precision;
  return (CodedValue){(extra_count << precision) + (int)(value >> extra_count),
                      value & ((1u << extra_count) - 1), (unsigned)extra_count};
}

static inline CodedValue code_length(const Repeat *repeat) {
  if (repeat->length == LONGEST_REPEAT)
    return (CodedValue){MAX_SYMBOLS - 1};
  CodedValue value = code_value(repeat->length - 3u, 2);
  value.symbol += FIRST_LENGTH;
  return value;
}

static inline CodedValue code_distance(const Repeat *repeat) {
  return code_value(repeat->distance - 1u, 1);
}

static inline void put_value(Bits *to, const Huffman *huffman, CodedValue value) {
  const unsigned length = huffman->lengths[value.symbol];
  bits_put(to, huffman->codes[value.symbol] | (uint64_t)value.extra << length,
           length + value.extra_count);
}

// ---- The header ----

// Copies the code lengths without their trailing zeros, and returns how many were copied.
static int copy_lengths(uint8_t *to, const Huffman *huffman, int symbols) {
  while (huffman->lengths[symbols - 1] == 0)
    symbols--;
  memcpy(to, huffman->lengths, (size_t)symbols);
  return symbols;
}

static int code_zero_runs(const uint8_t *lengths, int count, CodedValue *values) {
  int coded = 0;
  for (int at = 0; at < count;) {
    int zeros = 0;
    while (at + zeros < count && zeros < 138 && lengths[at + zeros] == 0)
      zeros++;
    values[coded++] = zeros >= 11  ? (CodedValue){MANY_ZEROS, (unsigned)zeros - 11, 7}
                      : zeros >= 3 ? (CodedValue){FEW_ZEROS, (unsigned)zeros - 3, 3}
                                   : (CodedValue){lengths[at]};
    at += zeros >= 3 ? zeros : 1;
  }
  return coded;
}

static void put_header(Bits *to, const Huffman *literals, const Huffman *distances) {
  enum { DYNAMIC_BLOCK = 4 };
  static const uint8_t order[HEADER_CODES] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                              11, 4,  12, 3, 13, 2, 14, 1, 15};
  uint8_t lengths[MAX_SYMBOLS + DISTANCE_CODES];
  const int literal_count = copy_lengths(lengths, literals, MAX_SYMBOLS);
  const int distance_count = copy_lengths(lengths + literal_count, distances, DISTANCE_CODES);
  CodedValue values[COUNT(lengths)];
  const int count = code_zero_runs(lengths, literal_count + distance_count, values);
  uint32_t weights[HEADER_CODES] = {0};
  for (int i = 0; i < count; i++)
    weights[values[i].symbol]++;
  Huffman header;
  huffman_build(&header, weights, HEADER_CODES, LONGEST_HEADER_CODE);

  bits_put(to, DYNAMIC_BLOCK, 3);
  bits_put(to, (unsigned)literal_count - FIRST_LENGTH, 5);
  bits_put(to, (unsigned)distance_count - 1, 5);
  bits_put(to, HEADER_CODES - 4, 4);
  for (int i = 0; i < HEADER_CODES; i++)
    bits_put(to, header.lengths[order[i]], 3);
  for (int i = 0; i < count; i++)
    put_value(to, &header, values[i]);
}

// ---- The block ----

static void fit_codes(const uint8_t *bytes, const Repeat *repeat, Huffman *literals,
                      Huffman *distances) {
  uint32_t counts[MAX_SYMBOLS] = {[END_OF_BLOCK] = 1}, distance_counts[DISTANCE_CODES] = {0};
  for (;; bytes += repeat->literals + repeat->length, repeat++) {
    for (uint32_t i = 0; i < repeat->literals; i++)
      counts[bytes[i]]++;
    if (repeat->length == 0)
      break;
    counts[code_length(repeat).symbol]++;
    distance_counts[code_distance(repeat).symbol]++;
  }
  huffman_build(literals, counts, MAX_SYMBOLS, LONGEST_BLOCK_CODE);
  huffman_build(distances, distance_counts, DISTANCE_CODES, LONGEST_BLOCK_CODE);
}

uint8_t *block_deflate(const uint8_t *bytes, const Repeat *repeats, uint8_t *to) {
  Huffman literals, distances;
  fit_codes(bytes, repeats, &literals, &distances);
  Bits header = {to};
  put_header(&header, &literals, &distances);
  Bits out = header; // The compiler can keep this copy in registers.
  for (const Repeat *repeat = repeats;; bytes += repeat->literals + repeat->length, repeat++) {
    huffman_put_bytes(&out, &literals, bytes, repeat->literals);
    if (repeat->length == 0)
      break;
    put_value(&out, &literals, code_length(repeat));
    put_value(&out, &distances, code_distance(repeat));
  }
  huffman_put(&out, &literals, END_OF_BLOCK);
  bits_put_stored_header(&out, 0);
  return out.next;
}
