// Gray-Scott reaction-diffusion.
#pragma once

#include "steps/simulation/simulation.h"

#include "cpu/glsl.h"

#include "sim/lib/params.glsl"

typedef struct {
  Reaction params;
  bool seeded; // The first input is low where spots start. Else the first two are U and V.
  int feed_map, kill_map; // Inputs; read only if a rate has a span.
  bool shows_state;
} ReactionSettings;

extern const Model reaction_model;
