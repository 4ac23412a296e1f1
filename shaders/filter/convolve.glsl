// Blurs along one axis, independently for each pixel.
#include "filter/lib/convolve.glsl"

KERNEL(convolve, Convolve, 1) {
  float sum = 0.0f;
  for (int k = p.radius; k > 0; k--)
    sum = add_taps(sum, p.weights[k].x, source(0, x - k * p.step_x, y - k * p.step_y),
                   source(0, x + k * p.step_x, y + k * p.step_y));
  return add_centre(sum, p.weights[0].x, source(0, x, y));
}
