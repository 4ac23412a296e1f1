// A job is what one command asks for: settings, and a list of steps.
#pragma once

#include "gl/gl.h"
#include "graph/step.h"

typedef enum { BACKEND_AUTO, BACKEND_GPU, BACKEND_CPU } BackendChoice;

// The settings that decide how a job runs. None of them changes a pixel.
typedef struct {
  int backend;                        // BackendChoice
  int stage;                          // Stage
  int context;                        // ContextKind
  int vector;                         // 0 for the best, else 1 + Vector
  int64_t device, threads, work_tile; // Each may be AUTO.
} Machine;

typedef struct {
  const Step *step;
  const void *options;
  const char *origin; // Its recipe and line; may be NULL.
  const char *label;  // How messages name it, such as "--blur 2".
} JobStep;

typedef struct {
  Picture picture;
  Machine machine;
  JobStep *steps; // The first is a source.
  int step_count;
  bool implied_noise; // The first step was not asked for, so its result may go unused.
} Job;

// Checks the job as a whole and turns it into passes. The graph borrows from the job, must not move
// afterwards, and needs graph_free even after a failure.
bool plan_job(const Job *job, Graph *graph, Error *error);

// How a graph may run: "auto" means OpenGL when there is no other way.
static inline Machine machine_for(const Job *job, const Graph *graph) {
  Machine machine = job->machine;
  if (graph->needs_gl)
    machine.backend = BACKEND_GPU;
  return machine;
}

// Plans as far as that goes without reading any image.
bool rehearse_job(const Job *job, Graph *graph, Error *error);
