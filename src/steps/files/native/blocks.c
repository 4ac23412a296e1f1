// Runs the block encoders of shaders/files/ on the CPU, with one block in each vector lane.
#include "device/cpu/lane_math.h"

#include "files/bc1.glsl"
#include "files/bc3.glsl"
#include "files/bc4.glsl"
#include "files/bc6h.glsl"
#include "files/bc7.glsl"
#include "files/faults.glsl"

// Deals a row of 4 * LANES pixels out to the four columns of the blocks, which start at `to`.
FORMULA void deal_row(float *to, const float *pixels) {
  enum { STRIDE = sizeof(Colour) / sizeof(float) };
  int lane = 0;
  for (; lane + 8 <= LANES; lane += 8)
    lanes_transpose(to + lane, STRIDE, pixels + 4 * lane,
                    (const ptrdiff_t[]){0, 4, 8, 12, 16, 20, 24, 28});
  for (; lane < LANES; lane++)
    for (int column = 0; column < 4; column++)
      to[column * STRIDE + lane] = pixels[4 * lane + column];
}

static void load_blocks(const Work *work, int x, int y, Colour texels[TEXELS]) {
  const Blocks p = *(const Blocks *)work->params;
  for (int row = 0; row < 4; row++)
    for (int c = 0; c < p.channels; c++) {
      const float *from = work->sources[c].pixels + row_in(p, y, row) * work->sources[c].stride;
      float clamped[4 * LANES];
      const bool is_inside = 4 * (x + LANES) - 1 <= p.last_x;
      for (int i = 0; !is_inside && i < 4 * LANES; i++)
        clamped[i] = from[column_in(p, x, i)];
      deal_row((float *)&texels[4 * row] + c * LANES,
               is_inside ? from + 4 * (ptrdiff_t)x : clamped);
    }
}

FORMULA void store_blocks(const Work *work, int x, int y, Encoded blocks, size_t bytes) {
  uint8_t *to = (uint8_t *)work->targets[0] + (size_t)(y * work->target_stride + x) * bytes;
  uint lanes[4][LANES];
  memcpy(lanes, blocks.words, sizeof lanes);
  for (int lane = 0; lane < LANES && x + lane < work->width; lane++) {
    const uint words[] = {lanes[0][lane], lanes[1][lane], lanes[2][lane], lanes[3][lane]};
    memcpy(to + (size_t)lane * bytes, words, bytes);
  }
}

// `encoded` is an expression that may use the variables `block` and `channels`.
#define EACH_BLOCK(bytes, encoded)                                                                 \
  const int channels MAYBE_UNUSED = ((const Blocks *)work->params)->channels;                      \
  Colour texels[TEXELS] = {0};                                                                     \
  Pair pairs[TEXELS];                                                                              \
  const Block block = {texels, pairs};                                                             \
  for (int y = 0; y < work->height; y++)                                                           \
    for (int x = 0; x < work->width; x += LANES) {                                                 \
      load_blocks(work, x, y, texels);                                                             \
      store_blocks(work, x, y, encoded, bytes);                                                    \
    }

NATIVE_KERNEL(bc1) {
  EACH_BLOCK(8, channels == 4 ? encode_bc1(block, 4) : encode_bc1(block, 3));
}

NATIVE_KERNEL(bc3) {
  EACH_BLOCK(16, encode_bc3(block, channels));
}

NATIVE_KERNEL(bc4) {
  EACH_BLOCK(8, encode_bc4(block, 1));
}

NATIVE_KERNEL(bc5) {
  EACH_BLOCK(16, encode_bc4(block, 2));
}

NATIVE_KERNEL(bc6h) {
  EACH_BLOCK(16, encode_bc6h(block, 3));
}

NATIVE_KERNEL(bc7) {
  EACH_BLOCK(16, channels == 4 ? encode_bc7(block, 4) : encode_bc7(block, 3));
}

NATIVE_KERNEL(faults) {
  EACH_BLOCK(1, find_faults(block, channels));
}
