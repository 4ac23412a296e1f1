// Gravity between all pairs of bodies, with G = 1.
#pragma once

#include "steps/simulation/simulation.h"
#include "steps/simulation/sprites.h"

typedef struct {
  Bodies first;
  double dt, softening;
  Camera camera;
  int64_t steps;
  bool draws; // Otherwise only the array is wanted, and the picture is one pixel, which nothing
              // checks.
} GravitySettings;

// Each of the image's nodes has the simulation as its input. The simulation leaves the last bodies
// as its array.
Image add_gravity(Graph *graph, const GravitySettings *settings);
