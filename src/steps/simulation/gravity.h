// Gravity between all pairs of bodies, with G = 1.
#pragma once

#include "steps/simulation/simulation.h"
#include "steps/simulation/sprites.h"

typedef struct {
  Bodies first;
  double dt, softening;
  Camera camera;
  bool draws;
} GravitySettings;

// Its node leaves the last bodies as an array.
extern const Model gravity_model;
