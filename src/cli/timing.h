// Times one graph on one device, for --bench. The engine has no timers, so the phases are measured
// by difference: the job runs in full, then without encoding, then without readback.
#pragma once

#include "run/engine.h"

#define SLOW_MS 2000.0 // A run this long is steady enough to be timed once.

// Zero it before use, and free `statistics` afterwards.
typedef struct {
  double setup_ms, kernel_ms, readback_ms, encode_ms, total_ms;
  int rounds;
  bool abandoned;         // The run was too slow, so there are no timings.
  uint64_t floats, bytes; // Hashes of the outputs.
  Buffer statistics;      // Of Summary, from the graph's reports.
} Timing;

// When the first run has lasted SLOW_MS, its total time is estimated. The run is abandoned if the
// estimate exceeds `max_ms`.
typedef struct {
  double max_ms;
  const char *name; // The backend's name, for a message about the estimate; NULL for no message.
} TimeLimit;

bool time_graph(Engine *engine, const Machine *machine, const Graph *graph, TimeLimit limit,
                Timing *timing, Error *error);

// Whether the pixels and files are identical, and the statistics agree within their tolerance.
bool timings_agree(const Timing *a, const Timing *b);
