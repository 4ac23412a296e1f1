// Gives each reduction, gather and global node its sweep, in the graph's order, and then groups the
// outputs into sweeps.
#include <assert.h>
#include <stdlib.h>

#include "schedule/scheduler.h"

// ---- Sweeps for nodes ----

static Canvas whole_canvas(const Node *node, SliceRange slices) {
  return (Canvas){.region = size_rect(node->size), .slices = slices, .columns = 1};
}

// Returns the next node after `last` that shares the sweep of `first`, or NULL. Those are gathers
// like it, or else local nodes of its size that are kept whole too.
static const Node *next_in_sweep(const Scheduler *scheduler, const Node *first, const Node *last) {
  const Graph *graph = scheduler->graph;
  for (int index = last->index + 1; index < graph_node_count(graph); index++) {
    const Node *next = graph_node(graph, index);
    if (has_own_sweep(scheduler, next) && next->needs_gpu != first->needs_gpu)
      return NULL;
    if (first->is_kept_whole && has_own_sweep(scheduler, next))
      return next->is_kept_whole && size_equals(next->size, first->size) ? next : NULL;
    if (!first->is_kept_whole && is_needed(scheduler, next))
      return gathers_alike(first, next) ? next : NULL;
  }
  return NULL;
}

// For a reduction; or for a gather or local node, whose whole result is kept.
static bool add_node_sweep(Scheduler *scheduler, const Node *node) {
  const int first_kept = scheduler->schedule->kept_count;
  Sweep sweep = scheduler_begin_sweep(scheduler, sweep_processor(scheduler, node->needs_gpu),
                                      whole_canvas(node, node->reads));
  if (node_kind(node) == NODE_REDUCE) {
    assert(node->input_count <= MAX_CHANNELS);
    sweep.reduction = node;
    for (int i = 0; i < node->input_count; i++)
      scheduler_want(scheduler, node->inputs[i].node);
    return scheduler_compute_and_keep(scheduler, &sweep, node, first_kept);
  }
  for (const Node *last = node, *next = NULL;; last = next) {
    scheduler_want(scheduler, last);
    if (!keep_result(scheduler, last, sweep.processor, last->reads))
      return false;
    next = next_in_sweep(scheduler, node, last);
    if (!next)
      return scheduler_compute_and_keep(scheduler, &sweep, last, first_kept);
  }
}

// Adds a sweep that keeps the whole of each input of a global node, and points the stage at those
// copies. The inputs all have the same size.
static bool keep_inputs(Scheduler *scheduler, Stage *stage) {
  const Node *node = stage->node;
  const int first_kept = scheduler->schedule->kept_count;
  Sweep sweep = scheduler_begin_sweep(scheduler, sweep_processor(scheduler, node->needs_gpu),
                                      whole_canvas(node->inputs[0].node, node->reads));
  for (int i = 0; i < node->input_count; i++) {
    const Node *input = node->inputs[i].node;
    assert(size_equals(input->size, node->inputs[0].node->size));
    int same = 0;
    while (node->inputs[same].node != input)
      same++;
    if (same < i) {
      stage->inputs[i] = stage->inputs[same];
      continue;
    }
    stage->inputs[i] = (StageInput){node->inputs[i], scheduler->schedule->kept_count, NONE};
    scheduler_want(scheduler, input);
    if (!keep_input(scheduler, input, stage->processor, node->reads))
      return false;
  }
  return scheduler_compute_and_keep(scheduler, &sweep, node, first_kept);
}

static bool add_global(Scheduler *scheduler, const Node *node) {
  Stage stage = kernel_stage(node, result_processor(scheduler, node));
  if (node->input_count > 0 && !keep_inputs(scheduler, &stage))
    return false;
  // The sweep is one tile, whose stage makes every slice.
  Sweep sweep =
      scheduler_begin_sweep(scheduler, stage.processor, whole_canvas(node, (SliceRange){0, 1}));
  const int result = scheduler->schedule->kept_count;
  const SliceRange all = {0, node->slices};
  const Graph *graph = scheduler->graph;
  for (int index = node->index + 1; index < graph_results_end(graph, node); index++)
    if (is_needed(scheduler, graph_node(graph, index)))
      stage.outputs[stage.output_count++].node = graph_node(graph, index);
  for (int i = 0; i < stage.output_count; i++) {
    scheduler_want(scheduler, stage.outputs[i].node);
    if (!keep_result(scheduler, stage.outputs[i].node, stage.processor, all))
      return false;
  }
  return append_stage(scheduler, &stage) && keep_by_choice(scheduler, &sweep, node) &&
         scheduler_end_keeping(scheduler, &sweep, node, result);
}

// If the work is divided, the CPU computes what it can of the inputs that a GPU's node reads whole.
// Only a picture with a period is sure to cover what other nodes read of it too.
static bool add_cpu_inputs(Scheduler *scheduler, const Node *node) {
  const Graph *graph = scheduler->graph;
  if (!scheduler->limits_of[ON_GPU].divides || !node->needs_gpu || !node_is_whole(node) ||
      !graph->picture.seamless || node->input_count == 0)
    return true;
  const int first_kept = scheduler->schedule->kept_count;
  const SliceRange all = {0, node->inputs[0].node->slices};
  Sweep sweep = scheduler_begin_sweep(scheduler, ON_CPU, whole_canvas(node, all));
  for (const Input *input = node->inputs; input < node->inputs + node->input_count; input++) {
    const NodeState *state = state_of(scheduler, input->node);
    if (input->node->needs_gpu || state->kept != NONE || state->uses > 0 ||
        !size_equals(input->node->size, node->size))
      continue;
    scheduler_want(scheduler, input->node);
    if (!keep_result(scheduler, input->node, ON_CPU, all))
      return false;
  }
  return scheduler->schedule->kept_count == first_kept ||
         scheduler_compute_and_keep(scheduler, &sweep, graph_node(graph, node->index - 1),
                                    first_kept);
}

// ---- Entry points ----

// Adds to each sweep's bytes the pictures that earlier sweeps have kept for it or for later sweeps.
// Chains those that end with each sweep.
static void account_for_kept(Schedule *schedule) {
  for (int index = schedule->kept_count - 1; index >= 0; index--) {
    Kept *kept = &schedule->kept[index];
    for (int i = kept->first_sweep + 1; i <= kept->last_sweep; i++)
      schedule->sweeps[i].bytes += kept->bytes;
    if (kept->last_sweep == NONE)
      continue;
    kept->next_ending = schedule->sweeps[kept->last_sweep].first_ending;
    schedule->sweeps[kept->last_sweep].first_ending = index;
  }
  for (int i = 0; i < schedule->sweep_count; i++)
    schedule->bytes = larger(schedule->bytes, schedule->sweeps[i].bytes);
}

static bool add_sweeps(Scheduler *scheduler) {
  const Graph *graph = scheduler->graph;
  for (int index = 0; index < graph_node_count(graph); index++)
    scheduler->states[index] = (NodeState){.kept = NONE, .stage = NONE, .group = NONE};
  if (!keep_recalled(scheduler))
    return false;
  for (int index = 0; index < graph_node_count(graph); index++) {
    const Node *node = graph_node(graph, index);
    if (!has_own_sweep(scheduler, node) || node->result > 0 ||
        state_of(scheduler, node)->kept != NONE)
      continue;
    if (!add_cpu_inputs(scheduler, node) ||
        !(node_kind(node) == NODE_GLOBAL ? add_global(scheduler, node)
                                         : add_node_sweep(scheduler, node)))
      return false;
  }
  if (!add_output_sweeps(scheduler))
    return false;
  account_for_kept(scheduler->schedule);
  return true;
}

static Limits without_reused(Limits limits, const Schedule *schedule) {
  limits.budget -= schedule->reused_bytes;
  limits.stretched_budget -= schedule->reused_bytes;
  limits.memory[limits.processor] -= schedule->reused_bytes;
  return limits;
}

// `may_keep` allows pictures to be kept by choice, and to be shared with other runs.
static bool try_schedule(const Graph *graph, const Limits *limits, const Limits *cpu, bool may_keep,
                         Deferral deferral, Schedule *schedule, Error *error) {
  *schedule = (Schedule){.graph = graph, .limits = *limits};
  if (!choose_fates(schedule, may_keep, error))
    return false;
  const Limits left = without_reused(*limits, schedule);
  // Leave an eighth of the budget for tiles, which is enough for most sweeps.
  Scheduler scheduler = {
      graph,
      &left,
      schedule,
      .allowance = may_keep ? left.budget - limits->budget / 8 : 0,
      .limits_of = {limits->divides ? without_reused(*cpu, schedule) : left, left},
      .deferral = deferral,
      .later = {graph->outputs},
      .error = error};
  scheduler.states = calloc((size_t)graph_node_count(graph), sizeof(NodeState));
  if (!scheduler.states)
    return fail_memory(error);
  const bool scheduled = add_sweeps(&scheduler);
  free(scheduler.states);
  buffer_free(&scheduler.stages);
  buffer_free(&scheduler.rects);
  later_reads_restart(&scheduler, NULL);
  return scheduled;
}

static double total_cost(const Schedule *schedule) {
  double cost = 0;
  for (int i = 0; i < schedule->sweep_count; i++)
    cost += schedule->sweeps[i].cost;
  return cost;
}

// Replaces the schedule by one with deferred outputs, if that takes less work and no more memory.
// A GPU's tiles are too large to gain.
static bool try_deferring(Schedule *schedule, Error *error) {
  Deferral deferral = {.most_bytes = schedule->bytes};
  if (schedule->limits.processor == ON_CPU &&
      !find_deferrable(schedule->graph, &deferral.first, error))
    return false;
  if (!deferral.first)
    return true;
  Schedule other;
  const bool fits = try_schedule(schedule->graph, &schedule->limits, &schedule->limits, true,
                                 deferral, &other, error);
  if (fits && other.bytes <= schedule->bytes && total_cost(&other) < total_cost(schedule)) {
    const Schedule first = *schedule;
    *schedule = other;
    other = first;
  }
  schedule_free(&other);
  return fits || error->status == STATUS_USAGE;
}

bool schedule_graph(const Graph *graph, const Limits *limits, const Limits *cpu, Schedule *schedule,
                    Error *error) {
  assert(!graph->gpu_only || limits->processor == ON_GPU);
  if (try_schedule(graph, limits, cpu, true, (Deferral){0}, schedule, error))
    return try_deferring(schedule, error);
  if (error->status != STATUS_USAGE)
    return false;
  // The kept pictures may have left a later sweep too little memory, so try again without them.
  schedule_free(schedule);
  return try_schedule(graph, limits, cpu, false, (Deferral){0}, schedule, error);
}

void schedule_free(Schedule *schedule) {
  arena_free(&schedule->arena);
  free(schedule->sweeps);
  free(schedule->kept);
  *schedule = (Schedule){0};
}
