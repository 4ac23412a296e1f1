// Computes the steps of rays over a height field, for shaders/lib/ray.glsl. A ray advances by whole
// pixels along its major axis, which is the axis that it follows more closely.
#pragma once

#include "device/cpu/glsl.h"

#include "lib/ray.glsl"

typedef struct {
  double direction[2]; // A unit vector: rightward and downward.
  int major;
  double along; // The magnitude of the direction's component along the major axis.
  // From 0 to 1, from a golden-ratio sequence. It offsets each ray's steps, so that the rays do not
  // all skip the same distances, which would show as bands.
  double stagger;
  int number;
} Ray;

static inline Ray make_ray(double x, double y, int number) {
  const int major = fabs(x) >= fabs(y) ? 0 : 1;
  return (Ray){{x, y}, major, fabs(major ? y : x), fmod(number * 0.6180339887498949, 1), number};
}

// Returns the step that is `whole` pixels along the major axis. A value of 1 is `relief` pixels
// high.
static inline RayStep ray_step(const Ray *ray, double whole, double relief) {
  const double aside = whole * ray->direction[1 - ray->major] / ray->along;
  int offset[2];
  offset[ray->major] = (int)copysign(whole, ray->direction[ray->major]);
  offset[1 - ray->major] = (int)floor(aside);
  return (RayStep){offset[0], offset[1], (float)(aside - floor(aside)),
                   (float)(relief * ray->along / whole)};
}
