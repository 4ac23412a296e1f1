// What the simulations share. Each is a global node, which runs once from the first slice of its
// inputs, and stores a moment of its run in each slice.
#pragma once

#include "plan/algorithm.h"

enum { MAX_SIMULATION_STEPS = 1000000000 };

// How many of the steps are done when that slice is stored.
static inline int64_t steps_until_slice(const Workspace *space, int64_t step_count, int64_t slice) {
  return step_count * (slice + 1) / space->slices;
}

// A reduction, which fails the job if the last slice has blown up, and warns if that slice is flat.
const Node *simulation_check(Graph *graph, Image image);

// The same image, whose readers wait for that check.
Image simulation_checked(Graph *graph, Image image);

// Fails, for values that are no longer finite.
void simulation_blow_up(Workspace *space);
