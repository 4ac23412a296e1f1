// How a simulation joins the graph. It runs once, from the first slice of its inputs, and keeps a
// moment of its run for each slice.
#pragma once

#include "graph/planes.h"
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
  Pass pass; // Give it its inputs with add_whole_input, and leave the rest.
} Simulation;

Image add_simulation(Graph *graph, Simulation simulation);
