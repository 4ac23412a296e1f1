// The native version of shaders/material/horizon.glsl. It takes a block of pixels through one ray
// after another, so that the heights near the block stay in the caches.
#include "base/rect.h"
#include "device/cpu/lane_math.h"

#include "lib/lanes.glsl"
#include "material/lib/horizon.glsl"

// RUN vectors march at once. They share each step's constants and fill the registers.
enum { RUN = 4, BLOCK_WIDTH = 64, BLOCK_HEIGHT = 16 };

// Does the work of slope_between for `count` adjacent vectors, and keeps the steepest slopes.
FORMULA void march_run(const HorizonRay *ray, const ptrdiff_t offsets[RAY_STEPS], ptrdiff_t aside,
                       const float *from, int count, float *to) {
  Real here[RUN], steepest[RUN] = {0};
  for (ptrdiff_t i = 0; i < count; i++)
    here[i] = lanes_load(from + i * LANES);
#pragma GCC unroll 1
  for (int k = 0; k < RAY_STEPS; k++) {
    const float *firsts = from + offsets[k], *seconds = firsts + aside;
    const RayStep step = ray->steps[k];
    for (ptrdiff_t i = 0; i < count; i++) {
      const Real first = lanes_load(firsts + i * LANES);
      const Real height = first + (lanes_load(seconds + i * LANES) - first) * step.across;
      steepest[i] = most_else((height - here[i]) * step.scale, steepest[i]);
    }
  }
  for (ptrdiff_t i = 0; i < count; i++)
    lanes_store(to + i * LANES, steepest[i]);
}

// The rows of the source and of the target are padded to whole vectors.
static void shade_block(const Work *work, Rect block) {
  const Horizon *p = work->params;
  const Source heights = work->sources[0];
  const int width = (int)round_up(block.width, LANES);
  _Alignas(64) float sums[BLOCK_HEIGHT][BLOCK_WIDTH] = {0}, slopes[BLOCK_HEIGHT][BLOCK_WIDTH];
  for (const HorizonRay *ray = p->rays; ray < p->rays + RAYS; ray++) {
    const ptrdiff_t aside = ray->across_y * heights.stride + ray->across_x;
    ptrdiff_t offsets[RAY_STEPS];
    for (int k = 0; k < RAY_STEPS; k++)
      offsets[k] = ray->steps[k].y * heights.stride + ray->steps[k].x;
    for (int y = 0; y < block.height; y++) {
      const float *row = heights.pixels + (block.y + y) * heights.stride + block.x;
      int x = 0;
      for (; x + RUN * LANES <= width; x += RUN * LANES)
        march_run(ray, offsets, aside, row + x, RUN, &slopes[y][x]);
      for (; x < width; x += LANES)
        march_run(ray, offsets, aside, row + x, 1, &slopes[y][x]);
    }
    for (int y = 0; y < block.height; y++)
      for (int x = 0; x < width; x++)
        sums[y][x] = add_sky(sums[y][x], slopes[y][x]);
  }
  for (int y = 0; y < block.height; y++) {
    float *row = target_row(work, 0, block.y + y) + block.x;
    for (int x = 0; x < block.width; x++)
      row[x] = mean_sky(sums[y][x]);
  }
}

NATIVE_KERNEL(horizon) {
  for (int x = 0; x < work->width; x += BLOCK_WIDTH)
    for (int y = 0; y < work->height; y += BLOCK_HEIGHT)
      shade_block(work, (Rect){x, y, smaller(BLOCK_WIDTH, work->width - x),
                               smaller(BLOCK_HEIGHT, work->height - y)});
}
