// The engine runs graphs. It owns what is costly to make and outlives a job: the threads, the
// OpenGL context with its programs, and the buffers. Call it from one thread.
#pragma once

#include "job/job.h"

typedef struct Engine Engine;
typedef struct Backend Backend;

// A machine's settings with every "auto" decided.
typedef struct {
  const Backend *backend;
  const GlInfo *gl; // NULL on the CPU. The engine owns it.
  Stage stage;      // For OpenGL.
  Vector vector;
  int threads;
  int64_t work_tile; // May still be AUTO: the best size depends on the graph.
} Device;

typedef enum {
  RUN_WRITE,  // The real thing.
  RUN_ENCODE, // Encodes the files, and drops their bytes.
  RUN_BYTES,  // Sums the files' bytes.
  RUN_FLOATS, // Sums the outputs' floats.
  RUN_STAGES, // Stops before encoding, and lets the kernels end before readback starts.
} RunMode;

typedef struct Run Run;

// Which of the picture's --tiles to write: from `first`, passing over `skip` after each.
typedef struct {
  int64_t first, skip;
} TileShare;

// All are called on the engine's own thread.
typedef struct {
  bool (*measured)(const Run *run, const Measurement *measurement, Error *error);
  bool (*written)(const Run *run, const Writer *writer, Error *error);
  void (*advanced)(const Run *run);
} Observer;

// Set the first group of fields and zero the rest. A run must stay put until it is over.
struct Run {
  Graph *graph;
  Device device;
  RunMode mode;
  TileShare share;
  const Observer *observer; // May be NULL.
  void *context;            // For the observer.

  double progress; // From 0 to 1.
  bool failed;
  Error error;
  uint64_t checksum;  // In RUN_BYTES and RUN_FLOATS.
  double readback_ms; // In RUN_STAGES.
  double encode_ms;   // Summed over the threads.

  struct Plane *kept; // The engine's own: whole pictures of passes, by plane.
  int64_t kept_bytes;
  double pixels; // Of all its sweeps.
  int sweeps;    // How many are under way, and one more until all are queued.
};

// NULL on failure. The guard must outlive the engine.
Engine *engine_create(Guard *guard, Error *error);
void engine_destroy(Engine *engine); // Drain it first. NULL is allowed.

// Decides how to run, opening a context if that is called for. An earlier Device becomes invalid
// when the thread count, the context or the device changes.
bool engine_choose(Engine *engine, const Machine *machine, Device *device, Error *error);

// Measures the graph and queues its outputs. The last of them may still be encoding on return.
void engine_start(Engine *engine, Run *run);

// Ends every run that was started.
void engine_drain(Engine *engine);

static inline bool run_is_over(const Run *run) {
  return run->sweeps == 0;
}

// Starts a run and waits for it.
bool engine_run(Engine *engine, Run *run, Error *error);
