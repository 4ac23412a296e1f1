// How a simulation joins the graph: as a global node, which runs once from the first slice of its
// inputs, and keeps a moment of its run for each slice.
#pragma once

#include "device/gl/workspace.h"
#include "plan/image.h"

enum { MAX_SIMULATION_STEPS = 1000000000 };

#define STEP_COST 5.0 // As a node's.

// Its state starts zeroed.
typedef struct {
  size_t state_size;
  int pixel_bytes; // The most that its fields take on the device.
  void (*start)(Workspace *space, void *state, const void *settings);
  bool (*step)(Workspace *space, void *state); // As an Iteration's.
  void (*show)(Workspace *space, void *state, Field picture);
} Model;

typedef struct {
  const Model *model;
  const void *settings; // Must last as long as the graph.
  int64_t steps;
  int channels;
  bool unseen; // Only its array is wanted, so its picture is one pixel, which nothing checks.
} Simulation;

// `node` has its inputs and nothing else. Each of the image's nodes has the simulation as its
// input.
Image add_simulation(Graph *graph, Simulation simulation, Node node);

// A reduction, which fails the job if the last slice has blown up, and warns if that is flat.
const Node *simulation_check(Graph *graph, Image image);

// Fails, for values that are no longer finite.
void simulation_blow_up(Workspace *space);
