// The format is that of RFC 1951.
#include "codec/huffman.h"

#include <stdlib.h>
#include <string.h>

#include "base/rect.h"

enum {
  END_OF_BLOCK = 256,
  LONGEST_CODE = 14, // Four of them fit a word, beside the bits that were left over.
  WORD_BITS = 56,
  SAMPLE_STRIDE = 61, // Words; a prime, so as not to keep to one column.
  REPEAT_WORDS = 3,   // Shorter repeats save little.
  LEAST_BYTES = 1 << 16,
};

static uint64_t load_word(const uint8_t *bytes) {
  uint64_t word = 0;
  memcpy(&word, bytes, sizeof word);
  return word;
}

// ---- Choosing a code ----

static int compare_leaves(const void *a, const void *b) {
  return (*(const uint64_t *)a > *(const uint64_t *)b) -
         (*(const uint64_t *)a < *(const uint64_t *)b);
}

// Huffman's method with two queues. A leaf is a count above its symbol. Returns the longest length.
static int find_lengths(const uint64_t leaves[HUFFMAN_SYMBOLS], uint64_t least_count,
                        uint8_t *lengths) {
  enum { NODES = 2 * HUFFMAN_SYMBOLS - 1 };
  uint64_t weights[NODES] = {0};
  int parents[NODES], depths[NODES] = {0};
  for (int i = 0; i < HUFFMAN_SYMBOLS; i++)
    weights[i] = (uint64_t)larger((int64_t)(leaves[i] >> 16), (int64_t)least_count);
  for (int leaf = 0, inner = HUFFMAN_SYMBOLS, node = inner; node < NODES; node++)
    for (int i = 0; i < 2; i++) {
      const bool takes_leaf =
          leaf < HUFFMAN_SYMBOLS && (inner == node || weights[leaf] <= weights[inner]);
      const int child = takes_leaf ? leaf++ : inner++;
      weights[node] += weights[child];
      parents[child] = node;
    }
  for (int node = NODES - 2; node >= 0; node--)
    depths[node] = depths[parents[node]] + 1;
  for (int i = 0; i < HUFFMAN_SYMBOLS; i++)
    lengths[leaves[i] & 0xFFFF] = (uint8_t)depths[i];
  return depths[0];
}

static uint16_t reverse_bits(unsigned code, int length) {
  unsigned reversed = 0;
  for (int i = 0; i < length; i++)
    reversed |= (code >> i & 1) << (length - 1 - i);
  return (uint16_t)reversed;
}

// Every symbol gets a code, since the counts are of a sample.
static void build_code(Huffman *huffman, const uint32_t *counts) {
  uint64_t leaves[HUFFMAN_SYMBOLS];
  for (int i = 0; i < HUFFMAN_SYMBOLS; i++)
    leaves[i] = (uint64_t)counts[i] * 8 << 16 | (uint64_t)i;
  qsort(leaves, HUFFMAN_SYMBOLS, sizeof leaves[0], compare_leaves);
  for (uint64_t least = 1; find_lengths(leaves, least, huffman->lengths) > LONGEST_CODE;)
    least *= 2;
  unsigned code = 0;
  for (int length = 1; length <= LONGEST_CODE; length++, code *= 2)
    for (int i = 0; i < HUFFMAN_SYMBOLS; i++)
      if (huffman->lengths[i] == length)
        huffman->codes[i] = reverse_bits(code++, length);
}

bool huffman_fit(Huffman *huffman, const uint8_t *bytes, size_t size) {
  if (size < LEAST_BYTES)
    return false;
  uint32_t counts[HUFFMAN_SYMBOLS] = {0};
  uint64_t seen[1024] = {0};
  size_t words = 0, repeats = 0;
  for (size_t at = 0; at + 8 * REPEAT_WORDS <= size;
       at += SAMPLE_STRIDE * sizeof(uint64_t), words++) {
    const uint64_t word = load_word(bytes + at);
    for (int i = 0; i < 8; i++)
      counts[word >> 8 * i & 0xFF]++;
    uint64_t hash = 0;
    for (int i = 0; i < REPEAT_WORDS; i++)
      hash = (hash + load_word(bytes + at + 8 * i) + 1) * 0x9E3779B97F4A7C15u;
    repeats += seen[hash >> 54] == hash;
    seen[hash >> 54] = hash;
  }
  if (repeats > words / 25)
    return false;
  build_code(huffman, counts);
  return true;
}

// ---- Writing ----

typedef struct {
  uint8_t *next;
  uint64_t bits;
  unsigned count; // Under 8 between calls.
} Bits;

static inline void put(Bits *to, uint64_t bits, unsigned count) {
  to->bits |= bits << to->count;
  to->count += count;
  memcpy(to->next, &to->bits, sizeof to->bits);
  to->next += to->count / 8;
  to->bits >>= to->count & ~7u;
  to->count %= 8;
}

// The lengths are themselves coded, and here each takes four bits.
static void put_header(Bits *to, const Huffman *huffman) {
  enum { DYNAMIC = 2, LENGTH_CODES = 19, REPEAT_CODES = 3 };
  put(to, DYNAMIC << 1, 3);
  put(to, (LENGTH_CODES - 4) << 10, 14); // The fewest literal and distance codes.
  for (int i = 0; i < LENGTH_CODES; i++)
    put(to, i < REPEAT_CODES ? 0 : 4, 3);
  for (int i = 0; i < HUFFMAN_SYMBOLS; i++)
    put(to, reverse_bits(huffman->lengths[i], 4), 4);
  put(to, reverse_bits(1, 4), 4); // A lone distance code, which is never used.
}

static inline void put_four(Bits *to, const Huffman *huffman, const uint8_t *bytes) {
  uint64_t bits = 0;
  unsigned count = 0;
  for (int i = 0; i < 4; i++) {
    bits |= (uint64_t)huffman->codes[bytes[i]] << count;
    count += huffman->lengths[bytes[i]];
  }
  put(to, bits, count);
}

// The codes of two residuals from -8 to 7, by their nibbles once 8 is added.
typedef struct {
  uint32_t codes[256];
  uint8_t lengths[256];
} Pairs;

static void join_pairs(Pairs *pairs, const Huffman *huffman) {
  for (int i = 0; i < 256; i++) {
    const uint8_t first = (uint8_t)(i % 16 - 8), second = (uint8_t)(i / 16 - 8);
    pairs->codes[i] = huffman->codes[first] | (uint32_t)huffman->codes[second]
                                                  << huffman->lengths[first];
    pairs->lengths[i] = huffman->lengths[first] + huffman->lengths[second];
  }
}

// Takes eight small residuals at once, or else none.
static inline bool put_small(Bits *to, const Pairs *pairs, uint64_t word) {
  const uint64_t each = 0x0101010101010101u;
  const uint64_t raised = ((word & 0x7F * each) + 8 * each) ^ (word & 0x80 * each);
  if (raised & 0xF0 * each)
    return false;
  const uint64_t nibbles = raised | raised >> 4;
  uint64_t bits = 0;
  unsigned count = 0;
  for (int i = 0; i < 4; i++) {
    const uint8_t pair = (uint8_t)(nibbles >> 16 * i);
    bits |= (uint64_t)pairs->codes[pair] << count % 64;
    count += pairs->lengths[pair];
  }
  if (count <= WORD_BITS)
    put(to, bits, count);
  return count <= WORD_BITS;
}

size_t huffman_deflate(const Huffman *huffman, const uint8_t *bytes, size_t size, uint8_t *to) {
  Bits header = {to};
  put_header(&header, huffman);
  Bits out = header; // A copy whose address goes nowhere can stay in registers.
  Pairs pairs;
  join_pairs(&pairs, huffman);
  size_t at = 0;
  for (; at + 8 <= size; at += 8)
    if (!put_small(&out, &pairs, load_word(bytes + at))) {
      put_four(&out, huffman, bytes + at);
      put_four(&out, huffman, bytes + at + 4);
    }
  for (; at < size; at++)
    put(&out, huffman->codes[bytes[at]], huffman->lengths[bytes[at]]);
  put(&out, huffman->codes[END_OF_BLOCK], huffman->lengths[END_OF_BLOCK]);
  // An empty stored block pads to a byte.
  put(&out, 0, 3);
  put(&out, 0, (8 - out.count) % 8);
  put(&out, 0xFFFF0000, 32);
  return (size_t)(out.next - to);
}
