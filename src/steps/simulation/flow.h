// Incompressible flow (Stam, "Stable fluids", 1999).
#pragma once

#include "steps/simulation/simulation.h"

enum { SHOWS_DYE, SHOWS_VELOCITY, SHOWS_FLOW_MAP };

// Lengths are in picture widths.
typedef struct {
  int64_t steps;
  double dt, viscosity, vorticity, lid;
  int shows;
  Image dye;             // Only for SHOWS_DYE.
  Image velocity;        // The first flow, in red and green; or with a swirl, its potential.
  double swirl;          // The speed for a potential whose slope is 1 for each width; or 0.
  const Node *obstacles; // Solid from 0.5 up; may be NULL.
} FluidSettings;

// Gives the dye's channels, or the two of the velocity.
Image add_flow(Graph *graph, const FluidSettings *settings);
