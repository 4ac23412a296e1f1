// Gravity between all pairs of bodies, with G = 1.
#pragma once

#include "steps/simulation/simulation.h"
#include "steps/simulation/sprites.h"

typedef struct {
  Bodies first;
  double dt, softening;
  Camera camera;
  int64_t steps;
  bool draws; // If false, only the array is wanted, and the picture is one unchecked pixel.
} GravitySettings;

// The simulation's node is the input of each node of the returned image. Its array holds the final
// bodies.
Image add_gravity(Graph *graph, const GravitySettings *settings);
