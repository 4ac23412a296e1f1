// Runs the block encoders of shaders/files/ on the CPU, with one block in each vector lane.
#include "device/cpu/lane_math.h"

#include "files/bc1.glsl"
#include "files/bc4.glsl"
#include "files/bc7.glsl"
#include "files/faults.glsl"

static void load_blocks(const Work *work, int x, int y, Real values[VALUES]) {
  const Blocks p = *(const Blocks *)work->params;
  for (int c = 0; c < p.channels; c++)
    for (int row = 0; row < 4; row++) {
      const float *from = work->sources[c].pixels + row_in(p, y, row) * work->sources[c].stride;
      float pixels[4 * LANES];
      if (4 * (x + LANES) - 1 <= p.last_x)
        memcpy(pixels, from + 4 * (ptrdiff_t)x, sizeof pixels);
      else
        for (int i = 0; i < 4 * LANES; i++)
          pixels[i] = from[column_in(p, x, i)];
      float columns[4][LANES];
      for (int lane = 0; lane < LANES; lane++)
        for (int column = 0; column < 4; column++)
          columns[column][lane] = pixels[4 * lane + column];
      for (int column = 0; column < 4; column++)
        memcpy(&values[AT(4 * row + column, c)], columns[column], sizeof(Real));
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

// `encoded` is an expression that may use the variables `values` and `channels`.
#define EACH_BLOCK(bytes, encoded)                                                                 \
  const int channels MAYBE_UNUSED = ((const Blocks *)work->params)->channels;                      \
  for (int y = 0; y < work->height; y++)                                                           \
    for (int x = 0; x < work->width; x += LANES) {                                                 \
      Real values[VALUES] = {0};                                                                   \
      load_blocks(work, x, y, values);                                                             \
      store_blocks(work, x, y, encoded, bytes);                                                    \
    }

NATIVE_KERNEL(bc1) {
  EACH_BLOCK(8, encode_bc1(values, channels));
}

NATIVE_KERNEL(bc4) {
  EACH_BLOCK(8, encode_bc4(values, 1));
}

NATIVE_KERNEL(bc5) {
  EACH_BLOCK(16, encode_bc4(values, 2));
}

NATIVE_KERNEL(bc7) {
  EACH_BLOCK(16, channels == 4 ? encode_bc7(values, 4) : encode_bc7(values, 3));
}

NATIVE_KERNEL(faults) {
  EACH_BLOCK(1, find_faults(values, channels));
}
