// The rays of --ao, and the sky that they see.
#ifndef HORIZON_GLSL
#define HORIZON_GLSL

#include "lib/ray.glsl"

#define RAYS 24
#define PER_RAY 0.0416666679f
#define RAY_STEPS 14
#define HORIZON_THREADS 16 // On each side of a work group of horizon.comp.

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

#endif
