// A kernel of blocks makes one block's samples from 4x4 pixels of its sources, which are the channels.
// src/cpu/kernels/blocks.c has its loop for the CPU.
#ifndef BLOCKS_KERNEL_GLSL
#define BLOCKS_KERNEL_GLSL

#include "blocks/lib/lanes.glsl"
#include "blocks/lib/params.glsl"

// Where a block passes the edge of its file, it repeats the last pixels.
FORMULA int column_in(Blocks p, int x, int column) {
  return 4 * x + column < p.last_x ? 4 * x + column : p.last_x;
}

FORMULA int row_in(Blocks p, int y, int row) {
  int at = 4 * y + (p.flip != 0 ? 3 - row : row) - p.rows_above;
  return at < 0 ? 0 : at < p.last_y ? at : p.last_y;
}

// From 0 to 255. NaN becomes 0.
FORMULA Real level_of(Real value) {
  precise Real level = least(most(pick((bits_of_real(value) & 0x7FFFFFFFu) > 0x7F800000u, 0.0f, value), 0.0f), 1.0f) * 255.0f;
  return level;
}

// Rounds the values as a file of 8 bits would, into a word for each texel. Red is its low byte.
FORMULA void pack_texels(Real values[VALUES], int channels, OUT Whole texels[TEXELS]) {
  for (int i = 0; i < TEXELS; i++) {
    texels[i] = whole(channels < 4 ? 0xFF000000u : 0u);
    for (int c = 0; c < channels; c++) {
      precise Real nudged = level_of(values[AT(i, c)]) + 0.5f;
      texels[i] |= whole_of(nudged) << to_uint(8 * c);
    }
  }
}

#ifdef __STDC__
#define BLOCK_KERNEL(name)
#else
PARAMS(Blocks)

#undef TEXEL
#define TEXEL(words) (words)

// CHANNELS is p.channels, for the sake of unrolling.
void fetch_block(int x, int y, out float values[VALUES]) {
  for (int i = 0; i < TEXELS; i++) {
    int column = column_in(p, x, i % 4), row = row_in(p, y, i / 4);
    values[AT(i, 0)] = source(0, column, row);
    values[AT(i, 1)] = CHANNELS > 1 ? source(1, column, row) : 0.0;
    values[AT(i, 2)] = CHANNELS > 2 ? source(2, column, row) : 0.0;
    values[AT(i, 3)] = CHANNELS > 3 ? source(3, column, row) : 0.0;
  }
}

// Follows the function that encodes.
#define BLOCK_KERNEL(name)                                                                         \
  uvec4 kernel(int x, int y) {                                                                     \
    float values[VALUES];                                                                          \
    fetch_block(x, y, values);                                                                     \
    Encoded block = name(values, CHANNELS);                                                        \
    return uvec4(block.words[0], block.words[1], block.words[2], block.words[3]);                  \
  }
#endif

#endif
