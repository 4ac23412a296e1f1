// A schedule says how a graph runs on one device. It is a list of sweeps, and a sweep is a list of
// stages that runs once for each tile. A run never changes its schedule.
#pragma once

#include "graph/graph.h"

#define MEGABYTE (INT64_C(1) << 20)

typedef enum { ON_CPU, ON_GPU, PROCESSORS } Processor;

enum { NONE = -1 }; // In place of an index.

// How a run shares results with other runs. Each policy includes those before it.
typedef enum {
  REUSE_NOTHING,
  REUSE_EARLIER,  // It recalls what earlier runs have remembered.
  REUSE_REPEATED, // It remembers the costly results that an earlier run has computed too.
  REUSE_ALL,      // It expects a rerun, and remembers all its costly results.
} ReusePolicy;

typedef enum { RESULT_NEW, RESULT_NOTED, RESULT_HELD } ResultState;

// What earlier runs have left.
typedef struct {
  ReusePolicy policy;
  ResultState (*look_up)(void *context, uint64_t settings, const Node *node);
  void *context;
  uint64_t settings;
} Earlier;

// What a schedule does with a node.
typedef enum {
  FATE_DROPPED, // Nothing that is computed reads it.
  FATE_COMPUTED,
  FATE_NOTED,      // It is computed, and will be remembered if a later run needs it too.
  FATE_REMEMBERED, // It is computed, and held for later runs if a sweep covers all of it.
  FATE_RECALLED,   // An earlier run has computed it.
} Fate;

// All that the schedule knows of a device.
typedef struct Limits {
  Processor processor; // Runs every node that has code for it.
  int threads;

  // Tiles, bands and pictures that are kept by choice stay within `budget`. A wide filter may use
  // up to `stretched_budget` if smaller tiles would be much slower. Gathers and global nodes cannot
  // run in pieces, so only `memory` limits them.
  int64_t budget, stretched_budget;
  int64_t memory[PROCESSORS];
  int64_t budget_cap; // A library's host does not let --memory exceed this; 0 if there is no cap.
  int64_t max_side;   // Of a buffer.

  int64_t tile_width, tile_pixels; // The preferred tile, for kernels that read no margin.
  int64_t work_tile;               // The tile side that the user asked for, or AUTO.
  double keeping_cost;             // The cost per pixel of keeping a picture of several tiles.
  size_t fused_params_bytes;       // The limit on the total parameters of one fused stage.

  // Only for a GPU.
  bool compute;             // Kernels run as compute shaders.
  bool streams;             // Compute shaders can write to mapped memory.
  int64_t storage_capacity; // The most pixels that compute shaders can sort or label.
  // How many similar jobs share one-off costs, such as compiling a tuned shader or allocating a
  // large buffer.
  double jobs;

  bool divides; // Sweeps that do not need the GPU run on the CPU.

  Earlier earlier;
} Limits;

// The part of the budget that remembered results may take.
static inline int64_t reuse_budget(const Limits *limits) {
  return limits->budget / 2;
}

// A node's whole result, held from the sweep that makes it to the last that reads it.
typedef struct {
  const Node *node;
  Processor processor;
  Rect rect;
  SliceRange slices; // Several slices are laid out as an atlas.
  bool required;     // Kept by necessity rather than by choice, so the budget does not cover it.
  bool adopted;      // It takes over the buffer that a stage made, so no tiles are copied.
  // It passes from one mipmap level to the next, and holds one file's section and slices at a time.
  // `rect` and `slices` are those of the first file.
  bool carried;
  // It is recalled or remembered. Its `bytes` are then 0, because Schedule.reused_bytes has them.
  bool outlives_run;
  int64_t bytes;
  int first_sweep, last_sweep; // The first is NONE if it is recalled.
  int next_ending;             // Another Kept with the same last sweep, or NONE.
} Kept;

// An output, as a sweep writes it.
typedef struct {
  const Output *output;
  SinkKind sink;
  const Image *image; // One of the output's levels, or its faults.
  Layout file;        // The layout of `image` in the file.
  // The layout in a band. If an integer file may get NaN or infinity, the band holds floats, and
  // the sink counts those values as it quantises.
  Layout samples;
  size_t offset; // The samples start `offset` * rows bytes into a band.
  // A target is "coded" if the GPU encodes it. This is then its bytes per row of a band; else 0.
  size_t coded_row_bytes;
} Target;

// ---- Stages ----

enum {
  MAX_OUTPUTS = 8, // Every OpenGL driver has that many colour attachments and image units.
  MAX_INSTRUCTIONS = 64,
  MAX_REGISTERS = MAX_INPUTS + MAX_OUTPUTS,
};

typedef enum {
  STAGE_KERNEL, // One node that is not pointwise, or a Joint of several.
  STAGE_FUSED,  // Pointwise nodes, and the quantising after them.
  STAGE_REDUCE,
  STAGE_UPLOAD, // Copies a node from the CPU to the GPU.
  STAGE_KEEP,   // Stores the tile in a Kept.
} StageKind;

typedef struct {
  Input input;
  int kept;          // The index of the Kept that holds the input, or NONE.
  int stage, output; // If `kept` is NONE: the stage that makes the input, and which output.
  bool last_use;     // No later stage reads the buffer.
} StageInput;

// A buffer of a node's floats; or if `node` is NULL, the samples of a target.
typedef struct {
  const Node *node;
  const Target *target;
  bool read; // A later stage reads it.
} StageOutput;

// Applies a pointwise node to registers; or if `node` is NULL, quantises them into a target. A
// fused stage's first registers are its inputs.
typedef struct {
  const Node *node;
  int arguments[MAX_CHANNELS], argument_count;
  int result;
  int output;           // Which of the stage's outputs it also writes, or NONE.
  size_t params_offset; // Within the stage's parameters.
} Instruction;

typedef struct {
  StageKind kind;
  Processor processor; // Runs the stage, and holds its inputs.
  const Node *node;    // The node that it runs or copies. For a fused stage, the last node.
  int kept;            // For STAGE_KEEP.
  const Instruction *instructions;
  int instruction_count, input_count, output_count;
  size_t params_size;
  bool tuned; // The kernel runs as its tuned shader.
  StageInput inputs[MAX_INPUTS];
  StageOutput outputs[MAX_OUTPUTS];
  int64_t bytes; // Of its outputs and scratch memory, for a full tile.
} Stage;

static inline bool stage_is_whole(const Stage *stage) {
  return stage->kind == STAGE_KERNEL && node_is_whole(stage->node);
}

static inline Processor stage_result_processor(const Stage *stage) {
  return stage->kind == STAGE_UPLOAD ? ON_GPU : stage->processor;
}

// ---- Sweeps ----

enum { MAX_TARGETS = 64 }; // The most files that one sweep writes.

// The pixels that a sweep covers, laid out as in its files: a region of each slice, in a grid.
typedef struct {
  Rect region;
  SliceRange slices;
  int64_t columns;
  bool flip;     // The file starts with the grid's bottom row.
  bool reversed; // The grid starts with the last slice.
} Canvas;

static inline int64_t canvas_width(const Canvas *canvas) {
  return canvas->region.width * canvas->columns;
}

static inline int64_t canvas_height(const Canvas *canvas) {
  return canvas->region.height * divide_up(canvas->slices.count, canvas->columns);
}

static inline double canvas_area(const Canvas *canvas) {
  return size_area((Size){canvas_width(canvas), canvas_height(canvas)});
}

// A canvas is cut three ways:
//
//   tiles   are what stages compute, sized for the device;
//   bands   are full-width rows of samples, which travel through the engine's ring;
//   strips  are what encoders take. They depend on the width alone, and so do a file's bytes.
typedef struct {
  Size tile;
  int64_t tile_row_height; // A whole number of bands: 1, unless the canvas is one tile wide.
  int64_t band_height;     // A whole number of strips.
  int64_t strip_height;
  int ring_depth; // How many bands may be in flight at once.
  int sharing; // How many threads share each stage. It is 1 if there are enough bands for one each.
  bool streams; // Each band is a tile, whose kernel writes it straight to mapped memory.
} Tiling;

// One pass over a canvas. A sweep with targets runs once for each section of --tiles, and once for
// each slice if slices go to separate files; `canvas` then describes the first of those passes.
// Each mipmap level has its own sweep, and all the levels of one file run before the next file
// starts.
typedef struct {
  Processor processor;
  Canvas canvas;
  Tiling tiling;
  const Node *reduction; // The reduction that the sweep runs; may be NULL.
  Stage *stages;
  Target *targets;
  int stage_count, target_count;
  int first_kept, kept_end; // The range of the Kepts that it makes.
  int first_ending;         // Starts the chain of the Kepts whose last sweep this is; may be NONE.
  int level;                // The mipmap level that it writes.
  bool has_smaller;         // The next sweep writes the next level.
  bool keeps_for_next;      // It runs once, and keeps pictures for the next sweep of outputs.
  size_t row_bytes;         // Of a band, over all targets.
  int64_t bytes;            // The peak memory during the sweep, including kept pictures.
  double cost, encoding_cost; // Of the whole canvas, in nanoseconds on one core.
} Sweep;

// Whether the sweep's samples leave the device that makes them.
static inline bool sweep_is_read_back(const Sweep *sweep) {
  return sweep->target_count > 0 && sweep->targets[0].sink != SINK_NONE;
}

// The side, in image pixels, of one canvas pixel: BLOCK_SIDE with a block codec, else 1.
static inline int64_t sweep_block_side(const Sweep *sweep) {
  return sweep->target_count > 0 && sweep->targets[0].image->nodes[0]->kernel->sample_bits
             ? BLOCK_SIDE
             : 1;
}

// Whether the sweep has a gather or a global node.
static inline bool sweep_has_whole_stage(const Sweep *sweep) {
  for (int i = 0; i < sweep->stage_count; i++)
    if (stage_is_whole(&sweep->stages[i]))
      return true;
  return false;
}

static inline bool sweep_is_coded(const Sweep *sweep) {
  for (int i = 0; i < sweep->target_count; i++)
    if (sweep->targets[i].coded_row_bytes)
      return true;
  return false;
}

typedef struct {
  const Graph *graph;
  Limits limits;
  Sweep *sweeps; // Sweeps with targets come last.
  Kept *kept;
  int sweep_count, kept_count;
  int64_t bytes; // The largest Sweep.bytes.
  Fate *fates;   // By the index of a node.
  // The pictures that are recalled or remembered, and the remembered ones alone.
  int64_t reused_bytes, new_bytes;
  Arena arena;
} Schedule;

// A pure function of the graph and the limits. It refuses work that cannot fit the limits. The
// graph must outlast the schedule. `cpu` is read only if the limits divide the work. Call
// schedule_free even after a failure.
bool schedule_graph(const Graph *graph, const Limits *limits, const Limits *cpu, Schedule *schedule,
                    Error *error);
void schedule_free(Schedule *schedule);
