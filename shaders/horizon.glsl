// Marches one ray over a height field (source 0), and adds the sky that it leaves open to that of
// the rays before it (source 1). Weighted by the cosine from straight up, the open share of a slice
// of sky is the squared cosine of its horizon's elevation.
#include "lib/math.glsl"
#include "lib/mix.glsl"

#define RAY_STEPS 14

// A step lies between a pixel and the next one across the ray, so that a plane is read exactly.
STRUCT(RayStep) {
  int x, y;
  float across; // How far towards that next pixel.
  float scale;  // From a difference in value to a slope.
};

STRUCT(Horizon) {
  RayStep steps[RAY_STEPS];
  int across_x, across_y;
  int continues; // Whether there were rays before.
  float weight;  // For the sum: 1, until the last ray makes it a mean.
};

KERNEL(horizon, Horizon) {
  float here = source(0, x, y), steepest = 0.0f;
  UNROLLED for (int i = 0; i < RAY_STEPS; i++) {
    int at_x = x + p.steps[i].x, at_y = y + p.steps[i].y;
    float there = mix_values(source(0, at_x, at_y), source(0, at_x + p.across_x, at_y + p.across_y), p.steps[i].across);
    precise float slope = flushed(flushed(there - here) * flushed(p.steps[i].scale));
    steepest = max_else(slope, steepest);
  }
  steepest = either(steepest < 1e18f, steepest, 1e18f);
  precise float secant_squared = steepest * steepest + 1.0f;
  float cosine = inverse_root(secant_squared);
  float open = either(steepest > 0.0f, cosine, 1.0f);
  precise float sum = (either(p.continues != 0, source(1, x, y), 0.0f) + open * open) * p.weight;
  return sum;
}
