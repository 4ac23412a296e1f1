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
  Image velocity;        // The initial velocity, in red and green; with a swirl, a potential.
  double swirl;          // The speed where the potential changes by 1 per width; or 0.
  const Node *obstacles; // Solid from 0.5 up; may be NULL.
} FluidSettings;

// Returns the dye's channels, or the two channels of the velocity.
Image add_flow(Graph *graph, const FluidSettings *settings);
