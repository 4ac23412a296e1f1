// Gravity between all pairs of bodies, with G = 1.
#pragma once

#include "sim/simulation.h"
#include "sim/sprites.h"

typedef struct {
  Bodies first;
  Body *latest; // The run leaves each moment's bodies here.
  double dt, softening;
  Camera camera;
} GravitySettings;

extern const Model gravity_model;
