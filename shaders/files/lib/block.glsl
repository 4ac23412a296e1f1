// Support for block kernels, which encode 4x4 pixels of their sources into one sample. Each source
// is one channel. The loop for the CPU is in src/steps/files/native/blocks.c.
//
// An encoder reads each pixel once. For its later passes, the Block holds a *texel* of four bytes for each
// pixel, and a Pair of floats.
#ifndef FILES_BLOCK_GLSL
#define FILES_BLOCK_GLSL

#include "files/lib/colour.glsl"
#include "files/lib/params.glsl"

#define TEXELS 16
#define ALL_TEXELS 0xFFFFu
#define EACH_TEXEL(i) for (int i = 0; i < TEXELS; i++)

// A block that extends past the image's edge repeats the edge pixels.
FORMULA int column_in(Blocks p, int x, int column) {
  return 4 * x + column < p.last_x ? 4 * x + column : p.last_x;
}

FORMULA int row_in(Blocks p, int y, int row) {
  int at = 4 * y + (p.flip != 0 ? 3 - row : row) - p.rows_above;
  return at < 0 ? 0 : at < p.last_y ? at : p.last_y;
}

#ifdef __STDC__
STRUCT(Pair) {
  Real x, y;
};

STRUCT(Block) {
  Colour *texels; // At first, the pixels.
  Pair *pairs;
  int lone_channel; // See channel_of.
};

#define pixel_in(block, i) (block).texels[i]
#define stored_texel(block, i) (block).texels[i]
#define store_texel(block, i, texel) ((block).texels[i] = (texel))
#define pair_in(block, i) (block).pairs[i]
#define BLOCK_KERNEL(name)
#else
#include "lib/group.glsl"

PARAMS(Blocks)

STRUCT(Block) {
  int x, y;
  int lone_channel; // See channel_of.
};

// An array that a rolled loop indexes cannot stay in registers. Packed into shared memory, the texels make
// BC7 twice as fast as in a thread's own array.
#ifdef COMPUTE
shared uint block_texels[TEXELS * GN_GROUP * GN_GROUP];
#define TEXEL_WORD(i) block_texels[GN_GROUP * GN_GROUP * (i) + int(gl_LocalInvocationIndex)]
#else
uint block_texels[TEXELS];
#define TEXEL_WORD(i) block_texels[i]
#endif

// Each byte becomes the low bits of the float 2^23, which is faster than converting it.
Colour stored_texel(Block block, int i) {
  uint word = TEXEL_WORD(i);
  uvec4 bytes = uvec4(bitfieldExtract(word, 0, 8), bitfieldExtract(word, 8, 8), bitfieldExtract(word, 16, 8), word >> 24);
  precise Colour texel = uintBitsToFloat(bytes | 0x4B000000u) - 8388608.0f;
  return texel;
}

void store_texel(Block block, int i, Colour texel) {
  TEXEL_WORD(i) = packed_colour(texel, 4);
}

vec2 block_pairs[TEXELS];
#define pair_in(block, i) block_pairs[i]

// CHANNELS is p.channels as a compile-time constant.
#define CHANNEL_AT(index, x, y) (index < CHANNELS ? source(index, x, y) : 0.0f)

Colour pixel_in(Block block, int i) {
  int x = column_in(p, block.x, i & 3), y = row_in(p, block.y, i >> 2);
  return colour(CHANNEL_AT(0, x, y), CHANNEL_AT(1, x, y), CHANNEL_AT(2, x, y), CHANNEL_AT(3, x, y));
}

#undef TEXEL
#define TEXEL(words) (words)

// Put this after an encoding function, to make it a kernel.
#define BLOCK_KERNEL(name)                                                                         \
  uvec4 kernel(int x, int y) {                                                                     \
    Encoded encoded = name(Block(x, y, 0), CHANNELS);                                              \
    return uvec4(encoded.words[0], encoded.words[1], encoded.words[2], encoded.words[3]);          \
  }
#endif

// Returns a view of the block that has only one channel, blue or alpha, which it reads as red.
FORMULA Block channel_of(Block block, int channel) {
  block.lone_channel = channel;
  return block;
}

FORMULA Colour texel_in(Block block, int i) {
  Colour texel = stored_texel(block, i);
  return block.lone_channel == 0 ? texel : colour(block.lone_channel == 2 ? texel.b : texel.a, 0.0f, 0.0f, 0.0f);
}

// NaN becomes 0.
FORMULA Colour positive_part(Colour pixel) {
  return colour(most_else(pixel.r, 0.0f), most_else(pixel.g, 0.0f), most_else(pixel.b, 0.0f), most_else(pixel.a, 0.0f));
}

// Clamps to 0..1, and scales to 0..255. NaN becomes 0.
FORMULA Colour levels_of(Colour pixel) {
  Colour positive = positive_part(pixel);
  return scaled(BY_CHANNEL(least, positive, grey(1.0f)), real(255.0f));
}

// Stores the pixels as the integers that an 8-bit file would hold.
FORMULA void store_bytes(Block block) {
  EACH_TEXEL(i) {
    Colour nudged = plus(levels_of(pixel_in(block, i)), grey(0.5f));
    Colour bytes = colour(real_of(whole_of(nudged.r)), real_of(whole_of(nudged.g)), real_of(whole_of(nudged.b)),
                          real_of(whole_of(nudged.a)));
    store_texel(block, i, bytes);
  }
}

// ---- Encoded blocks ----

// A 64-bit block uses only the first two words.
STRUCT(Encoded) {
  Whole words[4];
};

FORMULA Encoded no_bits(void) {
  Encoded encoded;
  encoded.words[0] = encoded.words[1] = encoded.words[2] = encoded.words[3] = whole(0u);
  return encoded;
}

// Shifts the first 64 bits down, and inserts a field at their high end.
FORMULA Encoded append(Encoded encoded, Whole value, uint bits) {
  encoded.words[0] = (encoded.words[0] >> bits) | (encoded.words[1] << (32u - bits));
  encoded.words[1] = (encoded.words[1] >> bits) | (value << (32u - bits));
  return encoded;
}

#endif
