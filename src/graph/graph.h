// What steps turn into. A pass computes one plane of floats from up to four earlier ones, and an
// image is one, three or four planes, so no kernel needs to know about colour.
#pragma once

#include "base/arena.h"
#include "base/summary.h"
#include "cpu/work.h"
#include "graph/picture.h"

enum { MAX_CHANNELS = 4, MAX_PARAMS_BYTES = 4096 };

typedef struct Pass Pass;

typedef struct {
  const char *shader; // Its file in shaders/.
  CpuKernel *cpu[VECTOR_LEVELS];
  size_t params_size;
  bool costly;   // Worth keeping a whole picture of, where computing it twice is the other choice.
  bool anchored; // It reads from its sources' own origins, wherever the rectangle lies.

  // Optional: adapts a copy of the parameters to the rectangle that is about to be computed.
  void (*place)(const Pass *pass, Rect rect, int64_t slice, void *params);

  // Optional: a compute shader with the same results, and the work groups that it needs.
  const char *tuned;
  void (*groups)(const void *params, Rect rect, int groups[2]);
} Kernel;

typedef struct {
  int plane;
  int reach_x, reach_y; // How far from a pixel the kernel reads this plane.
} Input;

struct Pass {
  const Kernel *kernel;
  void *params;
  const void *data;    // For the kernel's `place`.
  const char *defines; // For its shaders; may be NULL.
  const float *table;  // Entries of four floats; may be NULL.
  int table_entries;
  int input_count;
  Input inputs[MAX_SOURCES];
};

typedef struct {
  int channels; // 0 when there is no image.
  int planes[MAX_CHANNELS];
} Image;

// A reduction over the whole picture. Measurements run in order, before any output.
typedef struct Measurement {
  struct Measurement *next;
  Image image;
  bool report; // For --stats: find the mean and deviation too, and print them.
  // Optional: completes the parameters of later passes.
  bool (*apply)(const struct Measurement *measurement, Error *error);
  void *context;
  Summary summaries[MAX_CHANNELS];
} Measurement;

typedef struct Output {
  struct Output *next;
  const char *path;
  Encoding encoding; // Settled: no zeros.
  Image image;
} Output;

// Building never fails halfway: a lack of memory sets `exhausted`, which the planner checks after
// each step.
typedef struct {
  Picture picture;
  Arena arena;
  Buffer passes; // Of Pass; a plane is the index of the pass that computes it.
  Measurement *measurements;
  Output *outputs;
  int noises; // How many came before the step being planned.
  bool exhausted;
} Graph;

static inline int graph_pass_count(const Graph *graph) {
  return (int)(graph->passes.size / sizeof(Pass));
}

static inline const Pass *graph_pass(const Graph *graph, int plane) {
  return (const Pass *)graph->passes.data + plane;
}

// A copy that lives as long as the graph; zeroed memory when `data` is NULL.
void *graph_keep(Graph *graph, const void *data, size_t size);
PRINTF_LIKE(2) const char *graph_text(Graph *graph, const char *format, ...);

// Returns the new plane. The pass's pointers must last as long as the graph.
int graph_add(Graph *graph, Pass pass);

void graph_measure(Graph *graph, Measurement measurement);
void graph_write(Graph *graph, Output output);
void graph_free(Graph *graph);

static inline Image grey_image(int plane) {
  return (Image){.channels = 1, .planes = {plane}};
}

// The channels before alpha.
static inline int colour_channels(Image image) {
  return image.channels == 4 ? 3 : image.channels;
}
