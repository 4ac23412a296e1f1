// Helpers for the simulations. Each simulation is a global node, which runs once from the first
// slice of its inputs, and stores a later state of the run in each slice.
#pragma once

#include "plan/algorithm.h"

enum { MAX_SIMULATION_STEPS = 1000000000 };

// Returns how many steps have run when `slice` is stored.
static inline int64_t steps_until_slice(const Workspace *space, int64_t step_count, int64_t slice) {
  return step_count * (slice + 1) / space->slices;
}

// Adds a reduction that fails the job if the last slice has NaN or infinity, and warns if that
// slice is flat.
const Node *simulation_check(Graph *graph, Image image);

// Adds that check, and returns a copy of the image whose readers wait for it.
Image simulation_checked(Graph *graph, Image image);

// Fails the workspace because values have become NaN or infinite.
void simulation_blow_up(Workspace *space);
