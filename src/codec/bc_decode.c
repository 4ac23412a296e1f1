// BC1 to BC5.
#include "codec/bc_decode.h"

#include "codec/bits.h"

// Only BC1 has a palette of three colours and transparent black.
static void decode_colours(const uint8_t *block, bool may_have_three,
                           uint8_t texels[BLOCK_TEXELS][4]) {
  const uint64_t word = load_word(block);
  const unsigned ends[] = {word & 0xFFFF, word >> 16 & 0xFFFF};
  const bool has_three = may_have_three && ends[0] <= ends[1];
  uint8_t palette[4][4] = {{[3] = 255}, {[3] = 255}, {[3] = 255}, {[3] = has_three ? 0 : 255}};
  for (int channel = 0; channel < 3; channel++) {
    const int bits = channel == 1 ? 6 : 5, shift = channel == 0 ? 11 : channel == 1 ? 5 : 0;
    for (int i = 0; i < 2; i++) {
      const unsigned code = ends[i] >> shift & ((1U << bits) - 1);
      palette[i][channel] = (uint8_t)(code << (8 - bits) | code >> (2 * bits - 8));
    }
    const int first = palette[0][channel], second = palette[1][channel];
    palette[2][channel] = (uint8_t)(has_three ? (first + second) / 2 : (2 * first + second) / 3);
    palette[3][channel] = (uint8_t)(has_three ? 0 : (first + 2 * second) / 3);
  }
  for (int i = 0; i < BLOCK_TEXELS; i++)
    memcpy(texels[i], palette[word >> (32 + 2 * i) & 3], sizeof texels[i]);
}

void decode_bc1(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
  decode_colours(block, true, texels);
}

void decode_bc2(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
  decode_colours(block + 8, false, texels);
  for (int i = 0; i < BLOCK_TEXELS; i++)
    texels[i][3] = (uint8_t)((load_word(block) >> 4 * i & 15) * 17);
}

void decode_bc3(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
  uint16_t alphas[BLOCK_TEXELS];
  decode_colours(block + 8, false, texels);
  decode_bc4(block, false, alphas, 1);
  for (int i = 0; i < BLOCK_TEXELS; i++)
    texels[i][3] = (uint8_t)((alphas[i] + 128) / 257);
}

void decode_bc4(const uint8_t *block, bool is_signed, uint16_t *samples, int step) {
  const int flip = is_signed ? 128 : 0, top = 255 - is_signed;
  int ends[] = {block[0] ^ flip, block[1] ^ flip};
  const int steps = ends[0] > ends[1] ? 7 : 5;
  for (int i = 0; i < 2; i++) // Both -128 and -127 stand for -1.
    ends[i] -= is_signed && ends[i] > 0;
  uint16_t palette[8] = {[7] = UINT16_MAX};
  for (int code = 0; code <= steps; code++) {
    const int weight = code == 0 ? 0 : code == 1 ? steps : code - 1;
    const int sum = ends[0] * (steps - weight) + ends[1] * weight;
    palette[code] = (uint16_t)((sum * UINT16_MAX + top * steps / 2) / (top * steps));
  }
  for (int i = 0; i < BLOCK_TEXELS; i++, samples += step)
    *samples = palette[load_word(block) >> (16 + 3 * i) & 7];
}
