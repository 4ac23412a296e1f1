// Marches rays over a height field, and averages the sky that is visible in their directions. With cosine
// weighting, the visible fraction of a slice of sky is the squared cosine of the horizon's elevation.
#include "lib/ray.glsl"

#define RAYS 24
#define PER_RAY 0.0416666679f
#define RAY_STEPS 14

STRUCT(HorizonRay) {
  RayStep steps[RAY_STEPS];
  int across_x, across_y;
  int unused_1, unused_2; // A struct takes a multiple of 16 bytes.
};

STRUCT(Horizon) {
  HorizonRay rays[RAYS];
};

// Adds the sky above a horizon with the given slope.
FORMULA float add_sky(float sum, float steepest) {
  steepest = either(steepest < 1e18f, steepest, 1e18f);
  precise float secant_squared = steepest * steepest + 1.0f;
  float open = either(steepest > 0.0f, inverse_root(secant_squared), 1.0f);
  precise float total = sum + open * open;
  return total;
}

FORMULA float mean_sky(float sum) {
  precise float mean = sum * PER_RAY;
  return mean;
}

KERNEL(horizon, Horizon, 1) {
  float here = source(0, x, y), sum = 0.0f;
  for (int ray = 0; ray < RAYS; ray++) {
    float steepest = 0.0f;
    for (int i = 0; i < RAY_STEPS; i++)
      steepest = max_else(ray_slope(source, p.rays[ray], i, here), steepest);
    sum = add_sky(sum, steepest);
  }
  return mean_sky(sum);
}
