// A kernel of blocks makes one block's samples from 4x4 pixels of its sources, which are the channels.
// src/steps/files/native/blocks.c has its loop for the CPU.
#ifndef BLOCKS_KERNEL_GLSL
#define BLOCKS_KERNEL_GLSL

#include "files/lib/lanes.glsl"
#include "files/lib/params.glsl"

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

// Two by two texels of a block, row by row, in one fetch. At an edge a row or column is there twice.
vec4 fetch_four(sampler2D channel, ivec2 origin, ivec2 columns, ivec2 rows) {
  int top = min(rows.x, rows.y);
  vec2 corner = vec2(origin + ivec2(columns.x, top) + 1);
  vec4 square = textureGather(channel, corner / vec2(textureSize(channel, 0))).wzxy;
  square = columns.y > columns.x ? square : square.xxzz;
  return vec4(rows.x > top ? square.zw : square.xy, rows.y > top ? square.zw : square.xy);
}

// CHANNELS is p.channels, for the sake of unrolling.
#define FETCH_FOUR(index) (index < CHANNELS ? fetch_four(sources[index], origins[index], columns, rows) : vec4(0.0))

void fetch_block(int x, int y, out float values[VALUES]) {
  for (int top = 0; top < 4; top += 2)
    for (int left = 0; left < 4; left += 2) {
      ivec2 columns = ivec2(column_in(p, x, left), column_in(p, x, left + 1));
      ivec2 rows = ivec2(row_in(p, y, top), row_in(p, y, top + 1));
      mat4 channels = mat4(FETCH_FOUR(0), FETCH_FOUR(1), FETCH_FOUR(2), FETCH_FOUR(3));
      for (int i = 0; i < 4; i++)
        for (int c = 0; c < 4; c++)
          values[AT(4 * (top + i / 2) + left + i % 2, c)] = channels[c][i];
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
