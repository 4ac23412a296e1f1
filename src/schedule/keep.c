// Decides which results are kept from one sweep to the next. A reduction needs a sweep of its own,
// and the picture that it measures is usually needed again. That picture is kept if the budget has
// room, and if keeping it is faster than computing it again.
#include "graph/atlas.h"
#include "schedule/scheduler.h"

#define UPLOAD_COST 3.0     // Per pixel, in the unit of Kernel.cost.
#define NEGLIGIBLE_COST 0.9 // The cost of a few pointwise nodes.

// A global node's inputs, scratch memory and results must leave a third of the GPU's memory for
// kept pictures.
static bool fits_gpu(const Scheduler *scheduler, const Node *node) {
  // These do not depend on what is reused, so a recalled result is where it was computed.
  const Limits *limits = &scheduler->schedule->limits;
  const Size atlas = atlas_size(node->size, node->slices);
  const double pixels = size_area(node->size) * (double)smaller(node->reads.count, node->slices);
  if (node->kernel->needs == NEEDS_STORAGE &&
      (node->slices > 1 || pixels > (double)limits->storage_capacity))
    return false;
  const int64_t bytes =
      bytes_of_pixels(pixels, node->gpu_scratch + node->input_count * (int)sizeof(float)) +
      bytes_of_pixels(size_area(atlas), node->kernel->outputs * (int)sizeof(float));
  return bytes <= limits->memory[ON_GPU] / 3 * 2 &&
         larger(atlas.width, atlas.height) <= limits->max_side;
}

Processor result_processor(const Scheduler *scheduler, const Node *node) {
  if (node->result > 0)
    node = node->inputs[0].node;
  const bool stays_on_cpu = node_kind(node) == NODE_GLOBAL && node_runs_on_cpu(node) &&
                            !(node_runs_on_gpu(node) && fits_gpu(scheduler, node));
  return stays_on_cpu ? ON_CPU : sweep_processor(scheduler, node->needs_gpu);
}

// If the work is divided, the CPU's sweeps could not read what the GPU's have kept.
static bool may_keep(const Scheduler *scheduler, const Sweep *sweep, const Node *node) {
  return is_computed(state_of(scheduler, node)) &&
         result_processor(scheduler, node) == sweep->processor;
}

static Kept describe_kept(const Scheduler *scheduler, const Node *node, Processor processor,
                          Rect rect, SliceRange slices) {
  const int sweep = scheduler->schedule->sweep_count;
  Kept kept = {node, processor, rect, slices, .first_sweep = sweep, .last_sweep = sweep};
  kept.bytes = buffer_bytes(kept_buffer(&kept));
  return kept;
}

static bool fits_sides(const Scheduler *scheduler, const Kept *kept) {
  const Size atlas = kept_buffer(kept).size;
  return larger(atlas.width, atlas.height) <= scheduler->limits->max_side;
}

static bool add_kept(Scheduler *scheduler, Kept kept) {
  if (!buffer_append(&scheduler->kept, &kept, sizeof kept, scheduler->error))
    return false;
  scheduler->schedule->kept = (Kept *)scheduler->kept.data;
  scheduler->schedule->kept_count++;
  return true;
}

static void count_held(Scheduler *scheduler, const Kept *kept, int64_t change) {
  scheduler->held[kept->processor] += change;
  if (!kept->required)
    scheduler->held_by_choice += change;
}

bool keep_input(Scheduler *scheduler, const Node *node, Processor processor, SliceRange slices) {
  Kept kept = describe_kept(scheduler, node, processor, size_rect(node->size), slices);
  kept.required = true;
  return add_kept(scheduler, kept);
}

// ---- From one run to the next ----

static Kept outliving(Kept kept) {
  kept.outlives_run = true;
  kept.bytes = 0;
  return kept;
}

static bool is_to_be_remembered(const Scheduler *scheduler, const Kept *kept) {
  const Schedule *schedule = scheduler->schedule;
  if (schedule->fates[kept->node->index] != FATE_REMEMBERED || !fits_sides(scheduler, kept))
    return false;
  for (const Kept *other = schedule->kept; other < schedule->kept + schedule->kept_count; other++)
    if (other->node == kept->node && other->outlives_run)
      return false;
  return true;
}

bool keep_result(Scheduler *scheduler, const Node *node, Processor processor, SliceRange slices) {
  Kept kept = describe_kept(scheduler, node, processor, size_rect(node->size), slices);
  kept.required = true;
  return add_kept(scheduler, is_to_be_remembered(scheduler, &kept) ? outliving(kept) : kept);
}

bool keep_recalled(Scheduler *scheduler) {
  const Graph *graph = scheduler->graph;
  for (int index = 0; index < graph_node_count(graph); index++) {
    const Node *node = graph_node(graph, index);
    if (scheduler->schedule->fates[index] != FATE_RECALLED || node_kind(node) == NODE_REDUCE)
      continue;
    Kept kept = describe_kept(scheduler, node, result_processor(scheduler, node),
                              size_rect(node->size), (SliceRange){0, node->slices});
    kept.first_sweep = kept.last_sweep = NONE;
    scheduler->states[index].kept = scheduler->schedule->kept_count;
    if (!add_kept(scheduler, outliving(kept)))
      return false;
  }
  return true;
}

bool keep_remembered(Scheduler *scheduler, const Sweep *sweep) {
  const Picture *picture = &scheduler->graph->picture;
  const Output *output = sweep->targets[0].output;
  if (sweep->canvas.slices.count < picture->slices || section_count(picture) > 1 ||
      !rect_equals(output->region, size_rect(picture->size)))
    return true;
  for (int index = scheduler->lowest; index <= scheduler->highest; index++) {
    const Node *node = graph_node(scheduler->graph, index);
    const Kept kept = describe_kept(scheduler, node, sweep->processor, size_rect(node->size),
                                    sweep->canvas.slices);
    if (!may_keep(scheduler, sweep, node) || !is_to_be_remembered(scheduler, &kept))
      continue;
    scheduler->states[index].uses++;
    if (!add_kept(scheduler, outliving(kept)))
      return false;
  }
  return true;
}

// ---- From one level of a texture to the next ----

static bool is_kept_since(const Scheduler *scheduler, int first, const Node *node) {
  for (int i = first; i < scheduler->schedule->kept_count; i++)
    if (scheduler->schedule->kept[i].node == node)
      return true;
  return false;
}

// If the carried nodes are not kept, the next level's sweep computes this level's pixels again. A
// volume's must be kept, because the next sweep reads them at other slices. Small ones are always
// kept.
bool keep_carried(Scheduler *scheduler, const Sweep *sweep) {
  Schedule *schedule = scheduler->schedule;
  const int first = schedule->kept_count;
  int64_t bytes = 0;
  for (int i = 0; i < sweep->target_count; i++) {
    const OutputLevel *next = &sweep->targets[i].output->levels[sweep->level + 1];
    for (int k = 0; k < next->carried_count; k++) {
      const Node *node = next->carried[k];
      if (is_kept_since(scheduler, first, node))
        continue;
      const Rect section = plane_section(&scheduler->graph->picture, node->size, 0);
      Kept kept = describe_kept(scheduler, node, sweep->processor, section, sweep->canvas.slices);
      kept.carried = true;
      if (!add_kept(scheduler, kept))
        return false;
      bytes += kept.bytes;
    }
  }
  if (schedule->kept_count == first)
    return true;
  const bool required = sweep->canvas.slices.count > 1 || bytes <= scheduler->limits->budget / 64;
  const bool fits = bytes <= scheduler->allowance - scheduler->held_by_choice &&
                    fits_sides(scheduler, &schedule->kept[first]);
  for (int i = first; i < schedule->kept_count; i++)
    schedule->kept[i].required = required && !fits;
  if (!required && !fits) {
    schedule->kept_count = first;
    scheduler->kept.size = (size_t)first * sizeof(Kept);
  }
  return true;
}

void keep_publish_carried(Scheduler *scheduler, int first) {
  for (int i = first; i < scheduler->schedule->kept_count; i++) {
    const Kept *kept = &scheduler->schedule->kept[i];
    if (kept->carried)
      state_of(scheduler, kept->node)->kept = i;
    count_held(scheduler, kept, kept->bytes);
  }
}

void keep_withdraw_carried(Scheduler *scheduler, int first) {
  for (int i = first; i < scheduler->schedule->kept_count; i++) {
    const Kept *kept = &scheduler->schedule->kept[i];
    if (kept->carried)
      state_of(scheduler, kept->node)->kept = NONE;
    count_held(scheduler, kept, -kept->bytes);
  }
}

// ---- Choosing ----

static bool is_read_later(const Scheduler *scheduler, const Node *node) {
  return !rect_is_empty(later_reads(scheduler, node).rect);
}

static void find_costs(const Scheduler *scheduler, const Sweep *sweep) {
  for (int index = scheduler->lowest; index <= scheduler->highest; index++) {
    const Node *node = graph_node(scheduler->graph, index);
    NodeState *state = &scheduler->states[index];
    state->cost = 0;
    if (!is_computed(state))
      continue;
    state->cost = node->cost;
    if (processor_for(sweep, node) != sweep->processor)
      state->cost += UPLOAD_COST;
    for (int i = 0; i < node->input_count; i++)
      state->cost += state_of(scheduler, node->inputs[i].node)->cost;
  }
}

// Whether keeping the picture is faster than computing it again in each later sweep that reads it.
// A very cheap node is not worth a buffer, however often it is read.
static bool keeping_saves_time(const Scheduler *scheduler, const Kept *kept) {
  const Limits *limits = scheduler->limits;
  const bool one_tile = size_area(kept_buffer(kept).size) <= (double)limits->tile_pixels;
  const double keeping_cost = one_tile ? 0 : limits->keeping_cost; // One tile needs no copy.
  const NodeState *state = state_of(scheduler, kept->node);
  return state->cost > NEGLIGIBLE_COST &&
         state->cost * __builtin_popcountll(later_reads(scheduler, kept->node).sweeps) >
             keeping_cost;
}

static bool is_worth_keeping(const Scheduler *scheduler, const Kept *kept, int64_t room) {
  const bool fits = kept->bytes <= room && fits_sides(scheduler, kept);
  // An endless node is kept together with the margin that later filters read.
  const bool is_mostly_margin = size_area(rect_size(kept->rect)) > 4 * size_area(kept->node->size);
  return fits && !is_mostly_margin && keeping_saves_time(scheduler, kept);
}

static Kept candidate(const Scheduler *scheduler, const Sweep *sweep, const Node *node) {
  Rect rect = size_rect(node->size);
  if (!scheduler->graph->picture.seamless && !node_is_whole(node))
    rect = rect_union(rect, later_reads(scheduler, node).rect);
  return describe_kept(scheduler, node, sweep->processor, rect, sweep->canvas.slices);
}

bool keep_by_choice(Scheduler *scheduler, Sweep *sweep, const Node *owner) {
  const Size size = rect_size(sweep->canvas.region);
  int64_t room = scheduler->allowance - scheduler->held_by_choice;
  find_costs(scheduler, sweep);
  if (!later_reads_begin(scheduler, owner))
    return false;
  for (int index = owner->index; index != NONE; index = later_reads_next(scheduler, index)) {
    const Node *node = graph_node(scheduler->graph, index);
    if (sweep->canvas.slices.count == node->slices && may_keep(scheduler, sweep, node) &&
        size_equals(node->size, size) && !has_own_sweep(scheduler, node)) {
      Kept kept = candidate(scheduler, sweep, node);
      if (is_to_be_remembered(scheduler, &kept))
        kept = outliving(kept);
      if (kept.outlives_run ||
          (is_read_later(scheduler, node) && is_worth_keeping(scheduler, &kept, room))) {
        if (!add_kept(scheduler, kept))
          return false;
        room -= kept.bytes;
        sweep->canvas.region = rect_union(sweep->canvas.region, kept.rect);
        continue;
      }
    }
    later_reads_pass_on(scheduler, node);
  }
  return true;
}

void keep_publish(Scheduler *scheduler, const Node *owner, int first) {
  const Schedule *schedule = scheduler->schedule;
  const Graph *graph = scheduler->graph;
  scheduler->held_by_choice = scheduler->held[ON_CPU] = scheduler->held[ON_GPU] = 0;
  for (int i = first; i < schedule->kept_count; i++) {
    const Kept *kept = &schedule->kept[i];
    // No other sweep may read a global node's kept inputs, because the node may overwrite them.
    if (kept->required && node_kind(owner) == NODE_GLOBAL && !node_is_result_of(kept->node, owner))
      count_held(scheduler, kept, kept->bytes);
    else
      state_of(scheduler, kept->node)->kept = i;
  }
  for (int index = graph_results_end(graph, owner) - 1; index != NONE;
       index = index > owner->index ? index - 1 : later_reads_next(scheduler, index)) {
    const int kept = scheduler->states[index].kept;
    if (kept != NONE && is_read_later(scheduler, graph_node(graph, index)))
      count_held(scheduler, &schedule->kept[kept], schedule->kept[kept].bytes);
  }
}
