// What steps turn into. A pass computes one plane of floats from up to four earlier ones, and an
// image is one, three or four planes, so no kernel needs to know about colour.
#pragma once

#include "base/arena.h"
#include "base/summary.h"
#include "cpu/pool.h"
#include "cpu/work.h"
#include "gl/gl.h"
#include "graph/picture.h"
#include "io/raster.h"

enum { MAX_CHANNELS = 4, MAX_INPUTS = 12, MAX_PARAMS_BYTES = 8192 };

typedef struct Pass Pass;

// One rectangle of a pass that drives OpenGL itself.
typedef struct Render {
  Gl *gl;
  Stage stage;
  Pool *pool;
  const Pass *pass;
  TextureView inputs[MAX_INPUTS];
  Rect rect;
  int64_t slice;
  Texture *target;
  void (*advance)(const struct Render *render, double fraction); // Tells of progress.
  void *context;                                                 // For that.
} Render;

typedef struct {
  const char *shader; // Its file in shaders/. Without one, OpenGL uploads what the CPU makes.
  CpuKernel *cpu[VECTOR_LEVELS];
  size_t params_size;
  bool costly;   // Worth keeping a whole picture of, where computing it twice is the other choice.
  bool anchored; // It reads from its sources' own origins, wherever the rectangle lies.

  // Optional: adapts a copy of the parameters to the rectangle that is about to be computed.
  void (*place)(const Pass *pass, Rect rect, int64_t slice, void *params);

  bool rgba; // Its plane has four channels, so only kernels that expect that can read it.

  // Optional: runs in place of a shader. Only then may a pass have more than MAX_SOURCES inputs.
  bool (*render)(const Render *render, Error *error);

  // Optional: a compute shader with the same results, and the work groups that it needs.
  const char *tuned;
  void (*groups)(const void *params, Rect rect, int groups[2]);
} Kernel;

// The first fields of a kernel whose shader and native function share a name.
#define FORMULA_KERNEL(name, Type)                                                                 \
  .shader = #name ".glsl", .cpu = CPU_LEVELS(name), .params_size = sizeof(Type)

typedef struct {
  int plane;
  int reach_x, reach_y; // How far from a pixel the kernel reads this plane.
  bool whole;           // It reads the whole picture of it, wherever the pixel is.
} Input;

struct Pass {
  const Kernel *kernel;
  const void *params;
  const void *data;    // For the kernel's `place`.
  const char *defines; // For its shaders; may be NULL.
  const float *table;  // Entries of four floats; may be NULL.
  int table_entries;
  int input_count;
  Input inputs[MAX_INPUTS];
  bool whole;       // It makes the whole picture at once, which the run keeps.
  bool every_slice; // And all its slices too, as an atlas.
  bool streams;     // Its tuned shader outruns the bus, and can write 8-bit samples to it.
  // No value is further from zero; infinite if one may be NaN. When it is left 0, graph_add takes
  // the largest of the inputs' bounds and 1.
  double bound;
};

typedef struct {
  int channels; // 0 when there is no image.
  int planes[MAX_CHANNELS];
  int maker; // The step whose result it is, for the planner.
} Image;

typedef struct Named {
  struct Named *next;
  const char *name;
  Image image;
} Named;

// What a run lends to a measurement.
typedef struct {
  Pool *pool;
  Gl *gl; // NULL on the CPU.
  bool compute;
} Means;

// A reduction over the whole picture, or a copy of it. Measurements run in order, before any
// output.
typedef struct Measurement {
  struct Measurement *next;
  Image image;
  bool report; // For --stats: find the mean and deviation too, and print them.
  bool skipped;
  bool simulates;        // It covers the first slice alone, and takes most of the run's time.
  const char *flat_step; // Set by `apply`, for a warning that this step gave a flat picture.
  float *gathered;       // If given, it gets the one channel's values, in place of a reduction.
  // Optional: sets `skipped` and `gathered`, once it is known how the graph runs.
  bool (*prepare)(struct Measurement *measurement, Means means, Error *error);
  // Optional: completes the parameters of later passes.
  bool (*apply)(struct Measurement *measurement, Means means, Error *error);
  void *context;
  Summary summaries[MAX_CHANNELS];
} Measurement;

// Where a volume's slices go.
typedef enum { SLICES_STACKED, SLICES_ATLAS, SLICES_APART, ARRANGEMENTS } Arrangement;

typedef struct Output {
  struct Output *next;
  const char *path;  // With placeholders such as {slice}.
  Encoding encoding; // Settled: no zeros.
  Image image;
  Arrangement arrangement;
  const Raster *table; // If given, it is written once and as it is, in place of the image.
  int64_t non_finite;  // Found by the run: pixels that had NaN or infinity, in an integer file.
} Output;

// A file that a step has read.
typedef struct Reading {
  struct Reading *next;
  const void *reader; // The step's options; NULL for a shader's text.
  int outputs_before;
  const char *path;
  Raster raster;
} Reading;

// Building never fails halfway: a lack of memory sets `exhausted`, which the planner checks after
// each step.
typedef struct {
  Picture picture;
  Arena arena;
  Buffer passes; // Of Pass; a plane is the index of the pass that computes it.
  Measurement *measurements;
  Output *outputs;
  int output_count;
  Reading *readings;
  struct Cleanup *cleanups;
  bool needs_gl; // Some pass has no native kernel, and its pixels may differ between devices.

  // The state of planning.
  bool rehearsal; // No file is read, so the graph is for checking and cannot run.
  bool size_unknown, slices_unknown; // In a rehearsal: an input will give them.
  Named *names;
  bool implied_noise; // The first step was not asked for.
  bool *taken;        // By step: whether anything has read its result.
  int noises;         // How many came before the step being planned.
  bool exhausted;
} Graph;

static inline int graph_pass_count(const Graph *graph) {
  return (int)(graph->passes.size / sizeof(Pass));
}

static inline const Pass *graph_pass(const Graph *graph, int plane) {
  return (const Pass *)graph->passes.data + plane;
}

static inline double graph_bound(const Graph *graph, int plane) {
  return graph->exhausted ? 1 : graph_pass(graph, plane)->bound;
}

// A copy that lives as long as the graph; zeroed memory when `data` is NULL.
void *graph_keep(Graph *graph, const void *data, size_t size);
PRINTF_LIKE(2) const char *graph_text(Graph *graph, const char *format, ...);

// Returns the new plane. The pass's pointers must last as long as the graph.
int graph_add(Graph *graph, Pass pass);

// Puts another pass with the same values in place of one.
void graph_replace(Graph *graph, int plane, Pass pass);

// The columns of a volume's atlas, which is as near to square as it can be.
int64_t atlas_columns(int64_t slices);
Rect atlas_rect(const Picture *picture);
Rect atlas_cell(const Picture *picture, int64_t slice);

void graph_measure(Graph *graph, Measurement measurement);
void graph_write(Graph *graph, Output output);
// Lists a file as read. NULL on failure.
Reading *graph_note_reading(Graph *graph, const void *reader, const char *path, Error *error);

// For what a step holds outside the arena.
void graph_on_free(Graph *graph, void (*release)(void *), void *data);
void graph_free(Graph *graph);
