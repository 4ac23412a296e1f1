// What the parts of the light map share: the ground, and the setting up of rays over it.
#pragma once

#include "device/workspace.h"
#include "steps/terrain/light.h"
#include "steps/terrain/ray.h"

#include "terrain/lib/probes.glsl"

enum { COLOURS = 3 };

typedef struct {
  Workspace *space;
  const Lighting *lighting;
  Map heights;
  Ground ground;
  double farthest; // The longest that a ray may be, in pixels.
} Scene;

// A pass needs a map for each of its inputs, even for one that it is told to ignore.
static inline Map scene_or_heights(const Scene *scene, Map map) {
  return map ? map : scene->heights;
}

// Azimuths are in degrees, clockwise from the top of the picture. `number` sets the ray's stagger.
Ray scene_ray(double azimuth, int number);

Heading scene_heading(const Ray *ray);

// For a kernel's `place` function: applies map_fold_offset to each step.
void scene_fold_steps(RayStep *steps, int count, Ground ground, Rect part);

// How a kernel's probes follow their rays. Distances are as in ProbeRay.
typedef struct {
  int nearest, least_stretch;
  double reach; // In multiples of the relief.
  int steps, searches;
} Probing;

ProbeRay scene_probe_ray(const Scene *scene, const Ray *ray, Probing probing);

// The size of a map that has a value for each probe.
Size scene_probes(const Scene *scene);

// The size of such a map after its rows have been widened to the picture.
Size scene_widened_probes(const Scene *scene);
