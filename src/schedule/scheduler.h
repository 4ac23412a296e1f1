// What the files of this folder share while a schedule is being made.
#pragma once

#include "schedule/stage.h"

typedef struct {
  // For the whole schedule.
  int kept; // The Kept that later sweeps read rather than compute the node, or NONE.

  // For the sweep that is being made.
  int uses;          // Reads not yet in a stage. The node is in the sweep if it starts with any.
  Rect rect;         // What those reads cover for PROBE_TILE.
  int stage, output; // The stage and output that make the node, or NONE until that is known.
  int group;         // The unfinished fused group that holds the node, or NONE.
  int register_index;
  double cost; // The cost of computing the node from what is kept.
} NodeState;

// What later sweeps read of a node.
typedef struct {
  Rect rect;
  uint64_t sweeps; // A bit for each sweep. In a very long job, some sweeps share a bit.
} Reads;

// Private to later_reads.c, apart from `unwritten`.
typedef struct {
  const Output *unwritten; // The first output that later sweeps may write.
  struct ReadNode *nodes;
  int owner; // The index of the latest sweep's owner.
  // Two sets of the nodes up to the owner. A later node or an output reads the `awaited` ones
  // itself. The `reached` ones are also those that are read through them, and those of the sweep.
  uint64_t *awaited, *reached;
  Arena arena;
} LaterReads;

// Outputs that get a second sweep. See defer.c.
typedef struct {
  const Output *first; // The later outputs follow it. NULL if nothing is deferred.
  int64_t most_bytes;  // The two sweeps have fewer bands in flight to stay within this.
} Deferral;

typedef struct {
  const Graph *graph;
  const Limits *limits; // For the sweep that is being made.
  Schedule *schedule;
  NodeState *states;   // By the index of a node.
  int lowest, highest; // The sweep that is being made has no node outside these indices.
  int64_t stage_bytes; // The memory of the Stage structs of all sweeps so far.
  Buffer sweeps, kept;
  Buffer stages;     // Of the sweep that is being made.
  Buffer rects;      // Scratch memory for demand.c: a Rect for each of those stages.
  int64_t allowance; // The bytes that may be kept by choice.
  // The bytes that earlier sweeps still keep: those kept by choice, and the total on each
  // processor.
  int64_t held_by_choice, held[PROCESSORS];
  Deferral deferral;
  LaterReads later;
  Limits limits_of[PROCESSORS]; // They differ only if the work is divided.
  Error *error;
} Scheduler;

// A tile of one pixel, for comparing what stages read. No picture's own rectangle equals it.
#define PROBE_TILE ((Rect){-1, -1, 1, 1})

static inline NodeState *state_of(const Scheduler *scheduler, const Node *node) {
  return &scheduler->states[node->index];
}

// Whether some sweep must compute the node.
static inline bool is_needed(const Scheduler *scheduler, const Node *node) {
  const Fate fate = scheduler->schedule->fates[node->index];
  return fate != FATE_DROPPED && fate != FATE_RECALLED;
}

// Whether such a node gets a sweep of its own, whose result later sweeps read. The extra results of
// a global node share its sweep.
static inline bool needs_own_sweep(const Node *node) {
  // A volume's gather runs in the sweeps that read it, a slice at a time, so memory stays flat.
  if (node_kind(node) == NODE_GATHER)
    return node->slices == 1;
  return node_kind(node) == NODE_REDUCE || node_kind(node) == NODE_GLOBAL || node->is_kept_whole;
}

static inline bool has_own_sweep(const Scheduler *scheduler, const Node *node) {
  return is_needed(scheduler, node) && needs_own_sweep(node);
}

// Whether the sweep exists for a gather or global node.
static inline bool has_own_whole_stage(const Scheduler *scheduler, const Sweep *sweep) {
  for (const Stage *stage = sweep->stages; stage < sweep->stages + sweep->stage_count; stage++)
    if (stage_is_whole(stage) && has_own_sweep(scheduler, stage->node))
      return true;
  return false;
}

static inline bool is_computed(const NodeState *state) {
  return state->uses > 0 && state->kept == NONE;
}

// The processor of the sweeps that make such a node.
static inline Processor sweep_processor(const Scheduler *scheduler, bool needs_gpu) {
  return scheduler->limits_of[needs_gpu ? ON_GPU : ON_CPU].processor;
}

// A node that has no code for a GPU runs on the CPU, and is then uploaded.
static inline Processor processor_for(const Sweep *sweep, const Node *node) {
  return node_runs_on_gpu(node) ? sweep->processor : ON_CPU;
}

// ---- sweep.c: making one sweep ----

Sweep scheduler_begin_sweep(Scheduler *scheduler, Processor processor, Canvas canvas);

// Asks the sweep to compute this node for each tile.
void scheduler_want(Scheduler *scheduler, const Node *node);

// Adds the nodes that the wanted nodes depend on, stopping at kept nodes.
void scheduler_want_inputs(Scheduler *scheduler);

// Adds a stage for each Kept from `first_kept` on, chooses the tiling, and appends the sweep.
bool scheduler_end_sweep(Scheduler *scheduler, Sweep *sweep, int first_kept);

// As scheduler_end_sweep, and then lets later sweeps read what the sweep keeps.
bool scheduler_end_keeping(Scheduler *scheduler, Sweep *sweep, const Node *owner, int first_kept);

// Completes a sweep that exists for `owner`. It computes the wanted nodes, and fills every Kept
// from `first_kept` on, along with any others that are worth keeping.
bool scheduler_compute_and_keep(Scheduler *scheduler, Sweep *sweep, const Node *owner,
                                int first_kept);

// ---- outputs.c ----

// Outputs whose pixels come in the same order share a sweep, so their common stages run once.
bool can_share_sweep(const Output *a, const Output *b);

bool add_output_sweeps(Scheduler *scheduler);

// ---- defer.c ----

// Sets `first` to an output that is worth trying as Deferral.first, or to NULL.
bool find_deferrable(const Graph *graph, const Output **first, Error *error);

// ---- keep.c ----

// Where the whole of a node is kept. A global node that does not suit the GPU runs on the CPU.
Processor result_processor(const Scheduler *scheduler, const Node *node);

// Both make the current sweep keep the given slices of a node: the result for which the sweep
// exists, or an input of a global node, which that node may overwrite.
bool keep_result(Scheduler *scheduler, const Node *node, Processor processor, SliceRange slices);
bool keep_input(Scheduler *scheduler, const Node *node, Processor processor, SliceRange slices);

// Makes the sweep also keep any node that it computes and that is worth keeping, and grows its
// region to cover those nodes. `owner` is the node that the sweep exists for; later nodes do not
// have their sweeps yet.
bool keep_by_choice(Scheduler *scheduler, Sweep *sweep, const Node *owner);

// Lets later sweeps read each Kept from `first` on, and recounts the bytes that are still needed.
void keep_publish(Scheduler *scheduler, const Node *owner, int first);

// Makes a mipmap level's sweep keep the nodes that the next level reads, if there is room.
bool keep_carried(Scheduler *scheduler, const Sweep *sweep);

// These apply to each carried Kept from `first` on. keep_publish_carried lets later levels read it,
// and keep_withdraw_carried withdraws it after the last level.
void keep_publish_carried(Scheduler *scheduler, int first);
void keep_withdraw_carried(Scheduler *scheduler, int first);

// Adds a Kept for each recalled picture, before the first sweep.
bool keep_recalled(Scheduler *scheduler);

// Makes the sweep of an output's first level keep the nodes that are to be remembered.
bool keep_remembered(Scheduler *scheduler, const Sweep *sweep);

// ---- later_reads.c ----

// Starts a sweep's walk, which goes from the owner's index down by later_reads_next until that
// gives NONE. It visits the nodes that the sweep computes or that later sweeps read. A node's reads
// are complete when it is visited. Pass them on to its inputs, unless the node is to be kept.
bool later_reads_begin(Scheduler *scheduler, const Node *owner);
int later_reads_next(const Scheduler *scheduler, int index);
Reads later_reads(const Scheduler *scheduler, const Node *node);
void later_reads_pass_on(Scheduler *scheduler, const Node *node);

// Frees all that has been found. Later sweeps write the outputs from `unwritten` on.
void later_reads_restart(Scheduler *scheduler, const Output *unwritten);

// ---- reuse.c ----

// Sets the schedule's `fates`, `reused_bytes` and `new_bytes`.
bool choose_fates(Schedule *schedule, bool may_reuse, Error *error);

// ---- fuse.c ----

// Appends a stage for each node that the sweep computes. Chains of pointwise nodes share a stage.
bool fuse_stages(Scheduler *scheduler, const Sweep *sweep);

// Appends a stage, and records that its outputs hold their nodes.
bool append_stage(Scheduler *scheduler, const Stage *stage);

// A stage for one node, with everything but its inputs.
Stage kernel_stage(const Node *node, Processor processor);

// Says where a stage finds an input, which must be kept or made by an earlier stage.
StageInput stage_input(const Scheduler *scheduler, Input input);

// ---- join.c ----

// Whether a later node gains by sharing the sweep of the gather `first`: it may join its stage, or
// it gathers from the same picture.
bool gathers_alike(const Node *first, const Node *next);

// Adds to a kernel's stage the following nodes of the sweep that the kernel can compute with it.
bool join_following(Scheduler *scheduler, Stage *stage);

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

// ---- refusals.c ----

// Both return false. `sides` and `tile_bytes` are those of the best tile. `required_bytes` of the
// latter are a global node's inputs, which the budget does not cover.
bool refuse_sides(const Scheduler *scheduler, const Sweep *sweep, Size sides, int64_t max_side);
bool refuse_memory(const Scheduler *scheduler, const Sweep *sweep, int64_t tile_bytes,
                   int64_t required_bytes);
