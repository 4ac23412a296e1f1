// Adds the terms of sums_fold in the same order, but a row at a time, which needs no gathers.
#include "base/rect.h"

#include "device/cpu/glsl.h"

#include "engine/lib/sums.glsl"

static void fold_row(const Work *work, Folding p, int map, int y) {
  float *restrict sums = target_row(work, map, y) + work->left;
  memset(sums, 0, (size_t)work->width * sizeof(float));
  for (int row = y; row < p.height; row += folded_side(p.height))
    for (int left = work->left; left < p.width; left += folded_side(p.width)) {
      const float *terms = work->sources[map].pixels + row * work->sources[map].stride + left;
      const int count = (int)smaller(work->width, p.width - left);
      for (int i = 0; i < count; i++)
        sums[i] += terms[i];
    }
}

NATIVE_KERNEL(sums_fold) {
  for (int map = 0; map < 4; map++)
    for (int y = work->top; y < work->top + work->height; y++)
      fold_row(work, *(const Folding *)work->params, map, y);
}
