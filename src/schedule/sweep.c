// Builds one sweep: finds the nodes that it computes, and completes it once it has its stages.
#include "schedule/scheduler.h"

Sweep scheduler_begin_sweep(Scheduler *scheduler, Processor processor, Canvas canvas) {
  for (int i = scheduler->lowest; i <= scheduler->highest; i++) {
    NodeState *state = &scheduler->states[i];
    *state = (NodeState){state->kept, .stage = NONE, .group = NONE};
  }
  scheduler->lowest = graph_node_count(scheduler->graph);
  scheduler->highest = 0;
  scheduler->stages.size = 0;
  scheduler->limits = &scheduler->limits_of[processor];
  return (Sweep){.processor = processor, .canvas = canvas};
}

static void add_use(Scheduler *scheduler, const Node *node, Rect rect) {
  NodeState *state = state_of(scheduler, node);
  scheduler->lowest = (int)smaller(scheduler->lowest, node->index);
  scheduler->highest = (int)larger(scheduler->highest, node->index);
  state->uses++;
  state->rect = rect_union(state->rect, rect);
}

void scheduler_want(Scheduler *scheduler, const Node *node) {
  add_use(scheduler, node, PROBE_TILE);
}

void scheduler_want_inputs(Scheduler *scheduler) {
  for (int index = scheduler->highest; index >= scheduler->lowest; index--) {
    const Node *node = graph_node(scheduler->graph, index);
    const NodeState *state = &scheduler->states[index];
    for (int i = 0; is_computed(state) && i < node->input_count; i++)
      add_use(scheduler, node->inputs[i].node, node_footprint(node, &node->inputs[i], state->rect));
  }
}

// Appends a STAGE_KEEP for each Kept from `first` on.
static bool append_keep_stages(Scheduler *scheduler, const Sweep *sweep, int first) {
  for (int i = first; i < scheduler->schedule->kept_count; i++) {
    const Node *node = scheduler->schedule->kept[i].node;
    if (!append_stage(scheduler, &(Stage){.kind = STAGE_KEEP,
                                          .processor = sweep->processor,
                                          .node = node,
                                          .kept = i,
                                          .input_count = 1,
                                          .inputs = {stage_input(scheduler, (Input){node})}}))
      return false;
  }
  return true;
}

static void find_last_uses(Scheduler *scheduler, Sweep *sweep) {
  Schedule *schedule = scheduler->schedule;
  for (int index = sweep->stage_count - 1; index >= 0; index--)
    for (int i = 0; i < sweep->stages[index].input_count; i++) {
      StageInput *input = &sweep->stages[index].inputs[i];
      if (input->kept != NONE) {
        schedule->kept[input->kept].last_sweep = schedule->sweep_count;
        continue;
      }
      StageOutput *output = &sweep->stages[input->stage].outputs[input->output];
      input->last_use = !output->read;
      output->read = true;
    }
}

static void choose_shaders(const Scheduler *scheduler, Sweep *sweep) {
  const Limits *limits = scheduler->limits;
  const Picture *picture = &scheduler->graph->picture;
  const double pixels = size_area(rect_size(sweep->canvas.region)) * (double)picture->slices *
                        (double)(sweep->target_count > 0 ? section_count(picture) : 1);
  for (Stage *stage = sweep->stages; stage < sweep->stages + sweep->stage_count; stage++)
    stage->tuned =
        limits->compute && stage->kind == STAGE_KERNEL && stage->node->kernel->tuned.shader &&
        stage->node->cost * pixels * limits->jobs >= stage->node->kernel->tuned.least_cost;
}

bool scheduler_end_sweep(Scheduler *scheduler, Sweep *sweep, int first_kept) {
  Schedule *schedule = scheduler->schedule;
  if (!append_keep_stages(scheduler, sweep, first_kept))
    return false;
  // If no picture can be kept, each sweep repeats the stages of all earlier sweeps, so the schedule
  // itself can grow very large.
  scheduler->stage_bytes += (int64_t)scheduler->stages.size;
  if (scheduler->stage_bytes > scheduler->limits->budget / 4)
    return refuse(scheduler->error,
                  "the job has so many steps that its schedule alone exceeds the budget; "
                  "use fewer, or raise --memory");
  sweep->stages = arena_copy(&schedule->arena, scheduler->stages.data, scheduler->stages.size);
  if (!sweep->stages)
    return fail_memory(scheduler->error);
  sweep->first_kept = first_kept;
  sweep->kept_end = schedule->kept_count;
  sweep->first_ending = NONE;
  sweep->stage_count = (int)(scheduler->stages.size / sizeof(Stage));
  find_last_uses(scheduler, sweep);
  choose_shaders(scheduler, sweep);
  if (!choose_tiling(scheduler, sweep))
    return false;
  if (!buffer_append(&scheduler->sweeps, sweep, sizeof *sweep, scheduler->error))
    return false;
  schedule->sweeps = (Sweep *)scheduler->sweeps.data;
  schedule->sweep_count++;
  return true;
}

bool scheduler_end_keeping(Scheduler *scheduler, Sweep *sweep, const Node *owner, int first_kept) {
  if (!scheduler_end_sweep(scheduler, sweep, first_kept))
    return false;
  keep_publish(scheduler, owner, first_kept);
  return true;
}

bool scheduler_compute_and_keep(Scheduler *scheduler, Sweep *sweep, const Node *owner,
                                int first_kept) {
  scheduler_want_inputs(scheduler);
  const int first_chosen = scheduler->schedule->kept_count;
  if (!keep_by_choice(scheduler, sweep, owner))
    return false;
  for (int i = first_chosen; i < scheduler->schedule->kept_count; i++)
    state_of(scheduler, scheduler->schedule->kept[i].node)->uses++;
  if (!fuse_stages(scheduler, sweep))
    return false;
  if (sweep->reduction) {
    Stage stage = {STAGE_REDUCE, sweep->processor, owner, .input_count = owner->input_count};
    for (int i = 0; i < owner->input_count; i++)
      stage.inputs[i] = stage_input(scheduler, owner->inputs[i]);
    if (!append_stage(scheduler, &stage))
      return false;
  }
  return scheduler_end_keeping(scheduler, sweep, owner, first_kept);
}
