// What the files of this folder share while a schedule is being made.
#pragma once

#include "schedule/stage.h"

typedef struct {
  // For the whole schedule.
  int kept; // What later sweeps read in place of computing it, or NONE.

  // For the sweep that is being made.
  int uses;  // Reads of it that no stage has yet. It is part of the sweep if it starts with any.
  Rect rect; // What they read for PROBE_TILE.
  int stage, output; // What makes it, once that is settled.
  int group;         // Or else the unfinished fused stage that has it, or NONE.
  int register_index;
  double cost;           // Of computing it from what is kept.
  Rect later_rect;       // What later sweeps read of it.
  uint64_t later_sweeps; // A bit for each of those; in a very long job some share one.
} NodeState;

typedef struct {
  const Graph *graph;
  const Limits *limits;
  Schedule *schedule;
  NodeState *states;   // By the index of a node.
  int lowest, highest; // The sweep that is being made has no node outside these indices.
  int64_t stage_bytes; // Of all sweeps so far.
  Buffer sweeps, kept;
  Buffer stages;     // Of the sweep that is being made.
  Buffer rects;      // Scratch memory for demand.c: a Rect for each of those stages.
  int64_t allowance; // The bytes that may be kept by choice.
  // The bytes that earlier sweeps have left, by choice, and in all on each processor.
  int64_t held_by_choice, held[PROCESSORS];
  Error *error;
} Scheduler;

// A tile of one pixel, for comparing what stages read. No picture's own rectangle equals it.
#define PROBE_TILE ((Rect){-1, -1, 1, 1})

static inline NodeState *state_of(const Scheduler *scheduler, const Node *node) {
  return &scheduler->states[node->index];
}

static inline bool is_computed(const NodeState *state) {
  return state->uses > 0 && state->kept == NONE;
}

// A node that has no code for a GPU runs on the CPU, and is then uploaded.
static inline Processor processor_for(const Sweep *sweep, const Node *node) {
  return node_runs_on_gpu(node) ? sweep->processor : ON_CPU;
}

// ---- sweep.c: making one sweep ----

Sweep scheduler_begin_sweep(Scheduler *scheduler, Processor processor, Canvas canvas);

// The sweep is to have this node over each tile.
void scheduler_want(Scheduler *scheduler, const Node *node);

// Adds all that the wanted nodes are computed from, back to what is kept.
void scheduler_want_inputs(Scheduler *scheduler);

// Adds a stage for each Kept from `first_kept` on, chooses the tiling, and appends the sweep.
bool scheduler_end_sweep(Scheduler *scheduler, Sweep *sweep, int first_kept);

// ---- outputs.c ----

bool add_output_sweeps(Scheduler *scheduler);

// ---- keep.c ----

// Has the sweep that is being made keep those slices of a node.
bool keep_required(Scheduler *scheduler, const Node *node, Processor processor, SliceRange slices);

// Has it also keep what is worth keeping of all that it computes, and grows its region to hold
// that. The sweep is for `owner`, and the nodes after it have not had theirs yet.
bool keep_by_choice(Scheduler *scheduler, Sweep *sweep, const Node *owner);

// Lets later sweeps read what this one keeps, and counts the bytes that are then still wanted.
void keep_settle(Scheduler *scheduler, const Node *owner);

// Has the sweep of a level keep what its textures carry to the next, if there is room.
bool keep_carried(Scheduler *scheduler, const Sweep *sweep);

// For each such Kept from `first` on: the first lets later levels read it, and the second ends
// that.
void keep_settle_carried(Scheduler *scheduler, int first);
void keep_forget_carried(Scheduler *scheduler, int first);

// Whether the node gets a sweep of its own, whose result later ones take. The further results of a
// global node share its sweep.
bool has_own_sweep(const Scheduler *scheduler, const Node *node);

// ---- fuse.c ----

// Appends a stage for each node that the sweep computes, but one for a run of pointwise nodes.
bool fuse_stages(Scheduler *scheduler, const Sweep *sweep);

// Later stages read the stage's nodes from its outputs.
bool append_stage(Scheduler *scheduler, const Stage *stage);

// A stage for one node, with everything but its inputs.
Stage kernel_stage(const Node *node, Processor processor);

// Where a stage finds that input, which is kept or made by an earlier stage.
StageInput stage_input(const Scheduler *scheduler, Input input);

// ---- demand.c ----

// The memory and work that one tile needs.
typedef struct {
  int64_t bytes;      // The peak size of the tile's buffers.
  int64_t kept_bytes; // The size of the kept pictures that tiles are copied into. Not in `bytes`.
  Size sides;         // The largest width and height of any buffer.
  double cost;        // Per pixel of the tile.
} Demand;

Demand tile_demand(const Scheduler *scheduler, const Sweep *sweep, Size tile);

// The peak bytes of the sweep's gathers and of the stages that feed them, whatever the tile size.
int64_t gather_bytes(const Scheduler *scheduler, const Sweep *sweep);

// Once the tile size is chosen, sets Stage.bytes and Kept.adopted.
void record_demand(const Scheduler *scheduler, Sweep *sweep);

// ---- bands.c ----

// Whether a tile of this width spans the canvas on a GPU, and so can be read back in several bands.
bool spans_canvas_on_gpu(const Sweep *sweep, int64_t tile_width);

// The memory of a band: its samples, and as much again for its encoded bytes.
int64_t band_bytes(const Sweep *sweep, int64_t height);

// A file's bytes depend on the strip height, so it must not depend on the device or the budget.
int64_t choose_strip_height(const Scheduler *scheduler, const Sweep *sweep);

// Call these once the tile size is chosen. They stay within `room` bytes where they can.
// choose_ring returns the bytes of all the tiles and bands that can be in flight at once.
void choose_bands(const Limits *limits, Sweep *sweep, int64_t room);
int64_t choose_ring(const Scheduler *scheduler, Sweep *sweep, int64_t tile_bytes, int64_t room);

// ---- tiling.c ----

// Sets the sweep's tiling, its cost, and the bytes of its tiles and bands.
bool choose_tiling(Scheduler *scheduler, Sweep *sweep);
