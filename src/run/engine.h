// The engine owns what is costly to make and outlives a job: the threads, the OpenGL context with
// its programs, and the buffers. Call it from one thread.
#pragma once

#include "gl/gl.h"
#include "schedule/schedule.h"

typedef struct Engine Engine;

typedef enum { BACKEND_AUTO, BACKEND_GPU, BACKEND_CPU } BackendChoice;

#define DEFAULT_BUDGET (1024 * MEGABYTE)

// The settings that decide how a job runs. None of them changes a pixel.
typedef struct {
  int backend;                                // BackendChoice
  int shader_kind;                            // ShaderKind
  int context;                                // ContextKind
  int vector;                                 // 0 for the best, else 1 + Vector
  int64_t device, threads, work_tile, memory; // Each may be AUTO.
} Machine;

// Those settings with every "auto" decided.
typedef struct {
  const GlInfo *gl;       // NULL on the CPU. The engine owns it.
  ShaderKind shader_kind; // For OpenGL.
  Vector vector;
  Limits limits;
} Device;

// NULL on failure. The guard must outlive the engine.
Engine *engine_create(Guard *guard, Error *error);
void engine_destroy(Engine *engine); // Drain it first. NULL is allowed.

// Decides how to run, opening a context if that is called for. An earlier Device becomes invalid
// when the thread count, the context or the device changes.
bool engine_choose(Engine *engine, const Machine *machine, Device *device, Error *error);

// Ends every run that was started.
void engine_drain(Engine *engine);

// For a graph that only OpenGL can run, "auto" means OpenGL.
static inline Machine machine_for(Machine machine, const Graph *graph) {
  if (graph->needs_gl)
    machine.backend = BACKEND_GPU;
  return machine;
}
