// How a graph is to run on one device. A schedule is a list of sweeps, and a sweep is a list of
// stages that is run for each of its tiles. Like the graph, it is data that no run changes.
#pragma once

#include "graph/graph.h"

#define MEGABYTE (INT64_C(1) << 20)

typedef enum { ON_CPU, ON_GPU, PROCESSORS } Processor;

enum { NONE = -1 }; // In place of an index.

// All that the schedule knows of a device.
typedef struct Limits {
  Processor processor; // What runs every node that it can.
  int threads;

  // Tiles, bands and the pictures that are kept to save time stay within the budget. A wide filter
  // may go on towards `stretched_budget`, where smaller tiles would be much slower.
  // Gathers and global nodes cannot run in pieces, so only a processor's whole memory bounds those.
  int64_t budget, stretched_budget;
  // Filters that follow a volume's gather, and fit no tile, exceed the budget instead of failing.
  bool may_overrun;
  int64_t memory[PROCESSORS];
  int64_t max_side; // Of a buffer.

  int64_t tile_width, tile_pixels; // What suits the device, for kernels that read no margin.
  int64_t work_tile;               // The side that the user asked for, or AUTO.
  double keeping_cost;             // Of keeping a picture of several tiles, as a node's cost.
  size_t fused_params_bytes;       // The most that the nodes of one fused stage may have together.

  // For OpenGL.
  bool compute;          // Kernels run as compute shaders.
  bool streams;          // Those can write to mapped memory.
  int64_t sort_capacity; // The most pixels that they can sort.
  // A shader that is slow to compile, or a buffer that is slow to allocate, must be earned by the
  // work of this many jobs like this one.
  double jobs;
} Limits;

// A node's whole result, held from the sweep that makes it to the last that reads it.
typedef struct {
  const Node *node;
  Processor processor;
  Rect rect;
  SliceRange slices; // Several lie in an atlas.
  bool required;     // It is not kept by choice, so the budget does not cover it.
  bool adopted;      // It is the very buffer that a stage made, and not a copy of tiles.
  // It passes from a level of a texture to the next, so it holds one file's section and slices at a
  // time. The two fields above are the first file's.
  bool carried;
  int64_t bytes;
  int first_sweep, last_sweep;
} Kept;

// An output, as a sweep writes it.
typedef struct {
  const Output *output;
  SinkKind sink;
  const Image *image; // Of one of the output's levels; or its faults.
  Layout file;        // Of that image.
  // What the bands hold. For an integer file that may meet NaN or infinity it is floats, which the
  // encoder counts and quantises.
  Layout samples;
  size_t offset; // Of its samples in a band, in bytes for each row of the band.
  // A target is "coded" if the device encodes it. This is then what a band holds for each row.
  size_t coded_row_bytes;
} Target;

// ---- Stages ----

enum {
  MAX_OUTPUTS = 8, // Every OpenGL driver has that many colour attachments and image units.
  MAX_INSTRUCTIONS = 24,
  MAX_REGISTERS = MAX_INPUTS + MAX_OUTPUTS,
};

typedef enum {
  STAGE_KERNEL, // One node that is not pointwise.
  STAGE_FUSED,  // Pointwise nodes, and the quantising after them.
  STAGE_REDUCE,
  STAGE_UPLOAD, // Brings a node that the CPU has to the OpenGL device.
  STAGE_KEEP,   // Adds the tile to a Kept.
} StageKind;

typedef struct {
  Input input;
  int kept;          // Where it is held; or NONE, and then
  int stage, output; // what makes it for each tile.
  bool last_use;     // Of that buffer.
} StageInput;

// A buffer of a node's floats; or if `node` is NULL, the samples of a target.
typedef struct {
  const Node *node;
  const Target *target;
  bool read; // By a later stage.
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
  Processor processor; // That runs it, and holds its inputs.
  const Node *node;    // What it runs or moves; of a fused stage, the last node that it touches.
  int kept;            // For STAGE_KEEP.
  const Instruction *instructions;
  int instruction_count, input_count, output_count;
  size_t params_size;
  bool tuned; // The kernel runs as its tuned shader.
  StageInput inputs[MAX_INPUTS];
  StageOutput outputs[MAX_OUTPUTS];
  int64_t bytes; // Of what it makes for a full tile.
} Stage;

static inline bool stage_is_whole(const Stage *stage) {
  return stage->kind == STAGE_KERNEL && node_is_whole(stage->node);
}

static inline Processor stage_result_processor(const Stage *stage) {
  return stage->kind == STAGE_UPLOAD ? ON_GPU : stage->processor;
}

// ---- Sweeps ----

enum { MAX_TARGETS = 64 }; // Files of one sweep.

// The pixels that a sweep covers, as they lie in its files: a region of each slice, in a grid.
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
  int64_t tile_row_height; // Whole bands. Several only where the canvas is one tile wide.
  int64_t band_height;     // Whole strips.
  int64_t strip_height;
  int ring_depth; // How many bands may be under way.
  bool split;     // Threads share each stage, since there are too few bands to go round.
  bool streams;   // Each band is a tile, whose kernel writes it straight to mapped memory.
} Tiling;

// One with targets is run for each section of their region, and for each slice if those go to files
// of their own. Its canvas is then the first of them all. Each level of a texture has its own, and
// those follow each other, for one file at a time.
typedef struct {
  Processor processor;
  Canvas canvas;
  Tiling tiling;
  const Node *reduction; // The one that it runs; may be NULL.
  Stage *stages;
  Target *targets;
  int stage_count, target_count;
  int level;        // Of its textures.
  bool has_smaller; // The next sweep is for their next level.
  size_t row_bytes; // Of a band, over all targets.
  int64_t bytes;    // The most memory that is in use during it, with all that is kept.
  double cost;      // Of its canvas, in the unit of a node's.
} Sweep;

// Whether its samples leave the device that makes them.
static inline bool sweep_is_read_back(const Sweep *sweep) {
  return sweep->target_count > 0 && sweep->targets[0].sink != SINK_NONE;
}

// How many pixels across and down one of its canvas stands for.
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
  Sweep *sweeps; // Those with targets come last.
  Kept *kept;
  int sweep_count, kept_count;
  int64_t bytes; // The most of any sweep.
  Arena arena;
} Schedule;

// A pure function of the graph and the limits. It refuses work that cannot fit them. The schedule
// borrows the graph, and needs schedule_free even after a failure.
bool schedule_graph(const Graph *graph, const Limits *limits, Schedule *schedule, Error *error);
void schedule_free(Schedule *schedule);
