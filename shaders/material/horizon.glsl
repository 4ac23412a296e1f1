// Marches one ray over a height field (source 0), and adds the visible sky in that direction to the sum from
// earlier rays (source 1). With cosine weighting, the visible fraction of a slice of sky is the squared
// cosine of the horizon's elevation.
#include "lib/ray.glsl"

#define RAY_STEPS 14

STRUCT(Horizon) {
  RayStep steps[RAY_STEPS];
  int across_x, across_y;
  int continues; // 0 for the first ray, which has no sum to add to.
  float weight;  // 1, except for the last ray, where it turns the sum into a mean.
};

KERNEL(horizon, Horizon, 1) {
  float here = source(0, x, y), steepest = 0.0f;
  UNROLLED for (int i = 0; i < RAY_STEPS; i++)
    steepest = max_else(ray_slope(source, p, i, here), steepest);
  steepest = either(steepest < 1e18f, steepest, 1e18f);
  precise float secant_squared = steepest * steepest + 1.0f;
  float cosine = inverse_root(secant_squared);
  float open = either(steepest > 0.0f, cosine, 1.0f);
  precise float sum = (either(p.continues != 0, source(1, x, y), 0.0f) + open * open) * p.weight;
  return sum;
}
