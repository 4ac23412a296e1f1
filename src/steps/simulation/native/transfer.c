// The multigrid's passes between two grids. Each works on the finer grid's rows, through a short
// buffer, so that its loops read consecutive pixels and need no gathers.
#include "base/rect.h"

#include "device/cpu/glsl.h"

#include "simulation/multigrid.glsl"

enum { RIGHT_SIDE = 3, COARSE = 4, SPAN = 512 };

// Cells past the grid's last row or column count as 0.
static void find_residuals(const Work from, Grid p, int left, int count, int y, float *residuals) {
  const int inside = y < p.height ? (int)smaller(count, p.width - left) : 0;
  INDEPENDENT
  for (int i = 0; i < inside; i++)
    residuals[i] = RESIDUAL_AT(left + i, y);
  memset(residuals + inside, 0, (size_t)(count - inside) * sizeof(float));
}

NATIVE_KERNEL(multigrid_down) {
  const Grid p = *(const Grid *)work->params;
  const Work from = *work;
  float upper[2 * SPAN], lower[2 * SPAN];
  for (int y = from.top; y < from.top + from.height; y++)
    for (int left = from.left; left < from.left + from.width; left += SPAN) {
      const int count = (int)smaller(SPAN, from.left + from.width - left);
      find_residuals(from, p, 2 * left, 2 * count, 2 * y, upper);
      find_residuals(from, p, 2 * left, 2 * count, 2 * y + 1, lower);
      float *to = target_row(work, 0, y) + left;
      INDEPENDENT
      for (ptrdiff_t i = 0; i < count; i++) {
        const float sum = upper[2 * i] + upper[2 * i + 1] + lower[2 * i] + lower[2 * i + 1];
        to[i] = stored(sum * source(COARSE, left + i, y));
      }
    }
}

// Writes the coarse cells under `count` fine cells from column `left`, and one more to each side.
static void spread_row(const Work from, Grid p, int left, int count, int y, float *to) {
  const float *coarse = &source(COARSE, 0, wrap_once(y, p.height) >> 1);
  float *pairs = to - left % 2;
  INDEPENDENT
  for (ptrdiff_t i = 0; i < (left % 2 + count + 1) / 2; i++)
    pairs[2 * i] = pairs[2 * i + 1] = coarse[left / 2 + i];
  to[-1] = coarse[wrap_once(left - 1, p.width) >> 1];
  to[count] = coarse[wrap_once(left + count, p.width) >> 1];
}

NATIVE_KERNEL(multigrid_up) {
  const Grid p = *(const Grid *)work->params;
  const Work from = *work;
  float rows[3][SPAN + 2] = {0};
  float *above = rows[0] + 1, *own = rows[1] + 1, *below = rows[2] + 1;
  for (int y = from.top; y < from.top + from.height; y++)
    for (int left = from.left; left < from.left + from.width; left += SPAN) {
      const int count = (int)smaller(SPAN, from.left + from.width - left);
      for (int i = 0; i < 3; i++)
        spread_row(from, p, left, count, y - 1 + i, rows[i] + 1);
      float *to = target_row(work, 0, y) + left;
      INDEPENDENT
      for (int i = 0; i < count; i++) {
        const int x = left + i;
        to[i] = smoothed_again(weights_at(x, y), leak_at(x, y), source(RIGHT_SIDE, x, y),
                               cross_at(RIGHT_SIDE, x, y), own[i],
                               cross_of(own[i - 1], own[i + 1], above[i], below[i]));
      }
    }
}
