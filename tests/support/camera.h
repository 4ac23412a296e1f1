// Vectors, and the pinhole camera of --preview. Its x runs across the picture, z down it and y up.
#pragma once

#include "support.h"

typedef struct {
  double x, y, z;
} Vector;

static inline Vector along(Vector from, Vector direction, double distance) {
  return (Vector){from.x + distance * direction.x, from.y + distance * direction.y,
                  from.z + distance * direction.z};
}

static inline double dot(Vector a, Vector b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vector unit(Vector v) {
  return along((Vector){0}, v, 1 / sqrt(dot(v, v)));
}

typedef struct {
  Vector eye, target;
  double zoom;
} Camera;

// The pixel that shows a point. The image is square, and the camera looks along -z or down.
static inline const float *seen_at(Pixels image, Camera camera, Vector point) {
  const Vector ahead = unit(along(camera.target, camera.eye, -1)), up = {0, -ahead.z, ahead.y};
  const Vector to = along(point, camera.eye, -1);
  const double scale = camera.zoom * image.width / dot(to, ahead);
  return pixel(image, (int)(image.width / 2.0 + scale * to.x),
               (int)(image.height / 2.0 - scale * dot(to, up)));
}

// The direction of the ray through the centre of a pixel, with the same limits as seen_at.
static inline Vector ray_through(Pixels image, Camera camera, int x, int y) {
  const Vector ahead = unit(along(camera.target, camera.eye, -1)), up = {0, -ahead.z, ahead.y};
  const Vector across = {(x + 0.5) / image.width - 0.5, 0, 0};
  return unit(along(along(across, up, 0.5 - (y + 0.5) / image.height), ahead, camera.zoom));
}
