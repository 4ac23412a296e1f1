// A run carries out one schedule, and holds all that it finds.
#pragma once

#include "run/engine.h"
#include "schedule/stage.h"

typedef struct Run Run;

// Which of the picture's sections to write: from `first`, passing over `skip` after each.
typedef struct {
  int64_t first, skip;
} SectionShare;

// Each is optional, and is called on the engine's own thread.
typedef struct {
  // For each of the graph's reports, in order, with a summary for each input of its reduction.
  bool (*measured)(const Run *run, const Summary *summaries, int count, Error *error);
  bool (*written)(const Run *run, const Writer *writer, Error *error);
  void (*warned)(const Run *run, const char *warning);
  void (*advanced)(const Run *run);
} Observer;

// Set the first group of fields and zero the rest. A run must stay put until it is over.
struct Run {
  const Schedule *schedule; // For the device's limits.
  Device device;
  SinkKind sink;
  SectionShare share;
  Observer observer;
  void *context; // For the observer.

  double progress; // From 0 to 1.
  bool failed;
  Error error;
  uint64_t hash; // Of all its files, with SINK_HASH.

  // The engine's own.
  NodeResult *results; // By the index of a node.
  void **kept;         // A buffer for each of the schedule's, while that is in use.
  int64_t *non_finite; // By output: pixels of an integer file that had NaN or infinity.
  double cost;         // Of all its sweeps.
  int users;           // Its sweeps that are under way, and one more until all are queued.
  Arena arena;
};

// Runs the sweeps that measure, and queues the others. The last may still be encoding on return.
void run_start(Engine *engine, Run *run);

static inline bool run_is_over(const Run *run) {
  return run->users == 0;
}

// Starts a run and waits for it.
bool run_to_end(Engine *engine, Run *run, Error *error);
