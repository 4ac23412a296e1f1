// Marches one ray over a height field (source 0), and adds the sky that it leaves open to that of
// the rays before it (source 1). Weighted by the cosine from straight up, the open share of a slice
// of sky is the squared cosine of its horizon's elevation.
#include "lib/ray.glsl"

#define RAY_STEPS 14

STRUCT(Horizon) {
  RayStep steps[RAY_STEPS];
  int across_x, across_y;
  int continues; // Whether there were rays before.
  float weight;  // For the sum: 1, until the last ray makes it a mean.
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
