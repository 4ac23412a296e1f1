// What the runner of iterated nodes asks of the CPU and of OpenGL.
#pragma once

#include "steps/maps/runner.h"

// Those that can fail set the runner's error.
typedef struct MapDevice {
  void *(*take)(MapRunner *runner, Size size); // NULL on failure.
  void (*give_back)(void *buffer);
  void (*load)(MapRunner *runner, View from, Map to);
  void (*store)(MapRunner *runner, Map from, View to);
  bool (*run)(MapRunner *runner, const MapPass *pass, const Map *targets);
  void (*keep_up)(MapRunner *runner); // Optional: waits for work that it has only queued.
} MapDevice;

// Runs the algorithm of the launch's node. The runner has the fields for the devices, and
// `computes`.
bool maps_run_algorithm(MapRunner *runner);

// Gives the pass's parameters for that part of it.
void map_pass_params(const MapRunner *runner, const MapPass *pass, Rect part, Params *params);

static inline double map_pass_cost(const MapPass *pass) {
  return pass->kernel->cost * (pass->tuned ? pass->turns : 1);
}

static inline const MapAlgorithm *maps_algorithm(const MapRunner *runner) {
  return runner->launch->stage->node->data;
}
