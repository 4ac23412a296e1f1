// Times one graph on one device, for --bench. The engine has no stopwatch: the parts of a job are
// told apart by running it with less and less asked of its outputs.
#pragma once

#include "run/engine.h"

#define SLOW_MS 2000.0 // A run this long is steady enough to be timed once.

// A zeroed one is empty; free its statistics afterwards.
typedef struct {
  double setup_ms, kernel_ms, readback_ms, encode_ms, total_ms;
  int rounds;
  bool given_up;          // It was too slow, and has no figures.
  uint64_t floats, bytes; // Hashes of the outputs.
  Buffer statistics;      // Of Summary, from the graph's reports.
} Timing;

// Once the first run has lasted SLOW_MS, its length is estimated, and it is abandoned if too slow.
typedef struct {
  double most_ms;
  const char *name; // The backend's name, for a message about the estimate; NULL for no message.
} TimeLimit;

bool time_graph(Engine *engine, const Machine *machine, const Graph *graph, TimeLimit limit,
                Timing *timing, Error *error);

// Whether the pixels and files are the same, and the statistics as near as is promised.
bool timings_agree(const Timing *a, const Timing *b);
