// Incompressible flow (Stam, "Stable fluids", 1999).
#pragma once

#include "steps/simulation/simulation.h"

#include "device/cpu/glsl.h"

#include "simulation/lib/params.glsl"

enum { SHOWS_DYE, SHOWS_VELOCITY, SHOWS_FLOW_MAP };

// The inputs are the two velocities, the obstacles if there are any, and then the dye's channels.
typedef struct {
  Flow params; // Without viscosity, its inertia is 0. With a swirl, the velocities are a potential.
  bool obstacles;
  int shows;
} FluidSettings;

extern const Model fluid_model;
