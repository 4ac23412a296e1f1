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

// Is asked once, if the first run goes on for long, with how long a run is likely to take.
typedef struct {
  bool (*goes_on)(void *context, double run_ms);
  void *context;
} Patience;

bool time_graph(Engine *engine, const Machine *machine, const Graph *graph, Patience patience,
                Timing *timing, Error *error);

// Whether the pixels and files are the same, and the statistics as near as is promised.
bool timings_agree(const Timing *a, const Timing *b);
