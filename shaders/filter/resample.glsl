// Resamples along one axis, independently for each pixel.
#include "filter/lib/resample.glsl"

KERNEL(resample, Resample, 1) {
  Box box = find_box(p, x * p.step_x + y * p.step_y);
  int i = p.step_x != 0 ? box.pixel : x, j = p.step_y != 0 ? box.pixel : y;
  float first = source(0, i, j), sum = 0.0f;
  for (int left = p.box - (p.unit - box.rest); left > 0; left -= p.unit) {
    i += p.step_x;
    j += p.step_y;
    sum = add_difference(sum, box_weight(p, left), source(0, i, j), first);
  }
  return finish_box(sum, first);
}
