// How a simulation joins the graph. It runs once, from the first slice of its inputs, and keeps a
// moment of its run for each slice.
#pragma once

#include "sim/lab.h"

enum { MAX_SIMULATION_STEPS = 1000000000 };

// Its state starts zeroed. The inputs are those of the lab's render.
typedef struct {
  const char *name; // Of its step.
  size_t state_size;
  int pixel_bytes; // The most that its fields take on the device.
  void (*start)(Lab *lab, void *state, const void *settings);
  // Takes from 1 to `most` steps, and returns how many.
  int64_t (*advance)(Lab *lab, void *state, int64_t most);
  void (*show)(Lab *lab, void *state, Field picture);
} Model;

typedef struct {
  const Model *model;
  const void *settings; // Must last as long as the graph.
  int64_t steps;
  int channels;
  int input_count;
  int inputs[MAX_INPUTS]; // Planes.
} Simulation;

// Returns the input's number.
static inline int simulation_input(Simulation *simulation, int plane) {
  simulation->inputs[simulation->input_count] = plane;
  return simulation->input_count++;
}

Image add_simulation(Graph *graph, Simulation simulation);
