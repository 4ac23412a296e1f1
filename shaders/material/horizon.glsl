// Marches rays over a height field, and averages the sky that is visible in their directions. With cosine
// weighting, the visible fraction of a slice of sky is the squared cosine of the horizon's elevation.
#include "material/lib/horizon.glsl"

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
