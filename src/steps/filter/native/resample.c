// The native version of shaders/filter/resample.glsl. When resampling vertically, a row's pixels
// share their weights. Horizontally a column's pixels do, so several rows are done at once.
#include "base/rect.h"
#include "device/cpu/glsl.h"

#include "filter/lib/resample.glsl"

enum { ROWS = 8 };

static void resample_down(const Work from, const Resample p) {
  for (int y = 0; y < from.height; y++) {
    const Box box = find_box(p, y);
    float *sums = target_row(&from, 0, y);
    const float *first = &source(0, 0, box.pixel), *next = first;
    memset(sums, 0, (size_t)from.width * sizeof(float));
    for (int left = p.box - (p.unit - box.rest); left > 0; left -= p.unit) {
      const float weight = box_weight(p, left);
      next += from.sources[0].stride;
      INDEPENDENT
      for (int x = 0; x < from.width; x++)
        sums[x] = add_difference(sums[x], weight, next[x], first[x]);
    }
    INDEPENDENT
    for (int x = 0; x < from.width; x++)
      sums[x] = finish_box(sums[x], first[x]);
  }
}

FORMULA void resample_across(const Work from, const Resample p, int top, int rows) {
  for (int x = 0; x < from.width; x++) {
    const Box box = find_box(p, x);
    float sums[ROWS] = {0};
    for (int left = p.box - (p.unit - box.rest), i = box.pixel + 1; left > 0; left -= p.unit, i++) {
      const float weight = box_weight(p, left);
      for (int k = 0; k < rows; k++)
        sums[k] =
            add_difference(sums[k], weight, source(0, i, top + k), source(0, box.pixel, top + k));
    }
    for (int k = 0; k < rows; k++)
      ((float *)from.targets[0])[(top + k) * from.target_stride + x] =
          finish_box(sums[k], source(0, box.pixel, top + k));
  }
}

NATIVE_KERNEL(resample) {
  const Resample p = *(const Resample *)work->params;
  if (p.step_y) {
    resample_down(*work, p);
    return;
  }
  int top = 0;
  for (; top + ROWS <= work->height; top += ROWS)
    resample_across(*work, p, top, ROWS);
  for (; top < work->height; top++)
    resample_across(*work, p, top, 1);
}
