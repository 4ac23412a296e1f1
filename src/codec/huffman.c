// shaders/files/lib/huffman.glsl must build the same codes, so both break ties in the same way.
#include "codec/huffman.h"

#include <stdbool.h>

#include "base/rect.h"

enum { LONGEST_CODE = 15 };

// The symbols that get a code, sorted by weight and then by symbol number.
typedef struct {
  int count;
  int symbols[MAX_SYMBOLS];
} Leaves;

// Insertion sort is fast here, since most symbols have equal weights or are nearly in order.
static void sort_leaves(Leaves *leaves, const uint32_t *weights, int symbols) {
  int missing = 2;
  for (int symbol = 0; symbol < symbols; symbol++)
    missing -= weights[symbol] > 0;
  leaves->count = 0;
  for (int symbol = 0; symbol < symbols; symbol++) {
    if (weights[symbol] == 0 && missing-- <= 0)
      continue;
    int place = leaves->count++;
    for (; place > 0 && weights[leaves->symbols[place - 1]] > weights[symbol]; place--)
      leaves->symbols[place] = leaves->symbols[place - 1];
    leaves->symbols[place] = symbol;
  }
}

// The two-queue Huffman algorithm, with each weight raised to at least `least`, which flattens the
// tree. Returns the longest code length.
static int find_lengths(const Leaves *leaves, const uint32_t *leaf_weights, uint32_t least,
                        uint8_t *lengths) {
  const int count = leaves->count, root = 2 * count - 2;
  uint32_t weights[2 * MAX_SYMBOLS] = {0};
  int parents[2 * MAX_SYMBOLS] = {0};
  uint8_t depths[2 * MAX_SYMBOLS] = {0};
  for (int i = 0; i < count; i++)
    weights[i] = (uint32_t)larger(leaf_weights[leaves->symbols[i]], least);
  for (int leaf = 0, inner = count, node = count; node <= root; node++)
    for (int i = 0; i < 2; i++) {
      const bool takes_leaf = leaf < count && (inner == node || weights[leaf] <= weights[inner]);
      const int child = takes_leaf ? leaf++ : inner++;
      weights[node] += weights[child];
      parents[child] = node;
    }
  for (int node = root - 1; node >= 0; node--)
    depths[node] = depths[parents[node]] + 1;
  for (int i = 0; i < count; i++)
    lengths[leaves->symbols[i]] = depths[i];
  return depths[0];
}

static void assign_codes(Huffman *huffman, int symbols) {
  unsigned counts[LONGEST_CODE + 1] = {0}, next[LONGEST_CODE + 1] = {0};
  for (int symbol = 0; symbol < symbols; symbol++)
    counts[huffman->lengths[symbol]]++;
  for (int length = 2; length <= LONGEST_CODE; length++)
    next[length] = 2 * (next[length - 1] + counts[length - 1]);
  for (int symbol = 0; symbol < symbols; symbol++) {
    const int length = huffman->lengths[symbol];
    huffman->codes[symbol] = (uint16_t)reverse_bits(next[length]++, length);
  }
}

void huffman_build(Huffman *huffman, const uint32_t *weights, int symbols, int longest) {
  Leaves leaves;
  sort_leaves(&leaves, weights, symbols);
  *huffman = (Huffman){0};
  for (uint32_t least = 1; find_lengths(&leaves, weights, least, huffman->lengths) > longest;)
    least *= 2;
  assign_codes(huffman, symbols);
}
