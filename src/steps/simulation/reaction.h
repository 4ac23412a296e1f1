// Gray-Scott reaction-diffusion, as an algorithm over maps.
#pragma once

#include "steps/tone/formula/operator.h"

typedef struct {
  double du, dv, dt;
  int64_t steps;
  Image start; // U in red, and V in green.
  Term feed, kill;
} ReactionSettings;

// Gives U and V as the first two channels. It runs once, from the first slice of its inputs, and
// each slice is a later moment of that run.
Image add_reaction(Graph *graph, const ReactionSettings *settings);
