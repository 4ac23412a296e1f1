// Support for block kernels, which encode 4x4 pixels of their sources into one sample. Each source
// is one channel. The loop for the CPU is in src/steps/files/native/blocks.c.
#ifndef BLOCKS_KERNEL_GLSL
#define BLOCKS_KERNEL_GLSL

#include "files/lib/lanes.glsl"
#include "files/lib/params.glsl"

// A block that extends past the image's edge repeats the edge pixels.
FORMULA int column_in(Blocks p, int x, int column) {
  return 4 * x + column < p.last_x ? 4 * x + column : p.last_x;
}

FORMULA int row_in(Blocks p, int y, int row) {
  int at = 4 * y + (p.flip != 0 ? 3 - row : row) - p.rows_above;
  return at < 0 ? 0 : at < p.last_y ? at : p.last_y;
}

// Clamps to 0..1, and scales to 0..255. NaN becomes 0.
FORMULA Real level_of(Real value) {
  precise Real level = least(most(pick((bits_of_real(value) & 0x7FFFFFFFu) > 0x7F800000u, 0.0f, value), 0.0f), 1.0f) * 255.0f;
  return level;
}

// Rounds the values as an 8-bit file would, and packs each texel into a word, with red in the low
// byte.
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

// Gathers 2x2 texels of a block, in row order. At the image's edge, a row or column is duplicated.
vec4 fetch_four(sampler2D channel, ivec2 origin, ivec2 columns, ivec2 rows) {
  int top = min(rows.x, rows.y);
  vec2 corner = vec2(origin + ivec2(columns.x, top) + 1);
  vec4 square = textureGather(channel, corner / vec2(textureSize(channel, 0))).wzxy;
  square = columns.y > columns.x ? square : square.xxzz;
  return vec4(rows.x > top ? square.zw : square.xy, rows.y > top ? square.zw : square.xy);
}

// CHANNELS is p.channels as a compile-time constant, so that loops unroll.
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

// Put this after an encoding function, to make it a kernel.
#define BLOCK_KERNEL(name)                                                                         \
  uvec4 kernel(int x, int y) {                                                                     \
    float values[VALUES];                                                                          \
    fetch_block(x, y, values);                                                                     \
    Encoded block = name(values, CHANNELS);                                                        \
    return uvec4(block.words[0], block.words[1], block.words[2], block.words[3]);                  \
  }
#endif

#endif
