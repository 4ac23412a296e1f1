// Gives each reduction, gather and global node its sweep, in the graph's order, and then groups the
// outputs into sweeps.
#include <assert.h>

#include <stdlib.h>

#include "schedule/scheduler.h"

// Sums of values that are all below this cannot overflow.
#define FINITE_BOUND 1e36

// For the device to encode a file: its samples, those of a row, and those of all its like.
#define LEAST_CODED_FILE_BYTES 131072.0
#define LEAST_CODED_ROW_BYTES 64.0
#define LEAST_CODED_BYTES 3e7

// ---- The nodes of one sweep ----

static Sweep begin_sweep(Scheduler *scheduler, Processor processor, Canvas canvas) {
  for (int i = scheduler->lowest; i <= scheduler->highest; i++) {
    NodeState *state = &scheduler->states[i];
    *state = (NodeState){state->kept, .stage = NONE, .group = NONE};
  }
  scheduler->lowest = graph_node_count(scheduler->graph);
  scheduler->highest = 0;
  scheduler->stages.size = 0;
  return (Sweep){.processor = processor, .canvas = canvas};
}

static Canvas whole_canvas(const Node *node, SliceRange slices) {
  return (Canvas){.region = size_rect(node->size), .slices = slices, .columns = 1};
}

static void add_use(Scheduler *scheduler, const Node *node, Rect rect) {
  NodeState *state = state_of(scheduler, node);
  scheduler->lowest = (int)smaller(scheduler->lowest, node->index);
  scheduler->highest = (int)larger(scheduler->highest, node->index);
  state->uses++;
  state->rect = rect_union(state->rect, rect);
}

// The sweep is to have this node over each tile.
static void want(Scheduler *scheduler, const Node *node) {
  add_use(scheduler, node, PROBE_TILE);
}

// Adds all that the wanted nodes are computed from, back to what is kept.
static void want_inputs(Scheduler *scheduler) {
  for (int index = scheduler->highest; index >= scheduler->lowest; index--) {
    const Node *node = graph_node(scheduler->graph, index);
    const NodeState *state = &scheduler->states[index];
    for (int i = 0; is_computed(state) && i < node->input_count; i++)
      add_use(scheduler, node->inputs[i].node, node_footprint(node, &node->inputs[i], state->rect));
  }
}

// One for each Kept from `first` on.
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
        limits->compute && stage->kind == STAGE_KERNEL && stage->node->operation->tuned.shader &&
        stage->node->cost * pixels * limits->jobs >= stage->node->operation->tuned.least_cost;
}

static bool end_sweep(Scheduler *scheduler, Sweep *sweep) {
  Schedule *schedule = scheduler->schedule;
  // Where no picture can be kept, each sweep repeats the stages of all before it.
  scheduler->stage_bytes += (int64_t)scheduler->stages.size;
  if (scheduler->stage_bytes > scheduler->limits->budget / 4)
    return refuse(scheduler->error,
                  "the job measures so often that its schedule alone passes the budget; "
                  "lower the size or the count of steps, or raise --memory");
  sweep->stages = arena_copy(&schedule->arena, scheduler->stages.data, scheduler->stages.size);
  if (!sweep->stages)
    return fail_memory(scheduler->error);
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

// ---- Sweeps for nodes ----

static bool end_keeping_sweep(Scheduler *scheduler, Sweep *sweep, const Node *owner,
                              int first_kept) {
  if (!append_keep_stages(scheduler, sweep, first_kept))
    return false;
  if (!end_sweep(scheduler, sweep))
    return false;
  keep_settle(scheduler, owner);
  return true;
}

// Computes the wanted nodes, and keeps every Kept from `first_kept` on, with more by choice. The
// sweep is for the sake of `owner`.
static bool compute_and_keep(Scheduler *scheduler, Sweep *sweep, const Node *owner,
                             int first_kept) {
  want_inputs(scheduler);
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
  return end_keeping_sweep(scheduler, sweep, owner, first_kept);
}

static bool add_reducing_sweep(Scheduler *scheduler, const Node *node) {
  assert(node->input_count <= MAX_CHANNELS);
  Sweep sweep =
      begin_sweep(scheduler, scheduler->limits->processor, whole_canvas(node, node->reads));
  for (int i = 0; i < node->input_count; i++)
    want(scheduler, node->inputs[i].node);
  sweep.reduction = node;
  return compute_and_keep(scheduler, &sweep, node, scheduler->schedule->kept_count);
}

static bool add_gather(Scheduler *scheduler, const Node *node) {
  const int first_kept = scheduler->schedule->kept_count;
  Sweep sweep =
      begin_sweep(scheduler, scheduler->limits->processor, whole_canvas(node, node->reads));
  want(scheduler, node);
  if (!keep_required(scheduler, node, sweep.processor, node->reads))
    return false;
  return compute_and_keep(scheduler, &sweep, node, first_kept);
}

static Processor processor_for_global(const Scheduler *scheduler, const Node *node) {
  const Limits *limits = scheduler->limits;
  if (limits->processor == ON_CPU || !node_runs_on_gl(node))
    return ON_CPU;
  if (!node_runs_on_cpu(node))
    return ON_GL;
  return node->operation->suits_gl(node, limits, scheduler->graph->picture.slices) ? ON_GL : ON_CPU;
}

// Gives the stage its inputs, which a sweep before it keeps whole. They have one size.
static bool keep_inputs(Scheduler *scheduler, Stage *stage) {
  const Node *node = stage->node;
  const int first_kept = scheduler->schedule->kept_count;
  Sweep sweep = begin_sweep(scheduler, scheduler->limits->processor,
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
    want(scheduler, input);
    if (!keep_required(scheduler, input, stage->processor, node->reads))
      return false;
  }
  return compute_and_keep(scheduler, &sweep, node, first_kept);
}

static bool add_global(Scheduler *scheduler, const Node *node) {
  Stage stage = kernel_stage(node, processor_for_global(scheduler, node));
  if (node->input_count > 0 && !keep_inputs(scheduler, &stage))
    return false;
  // The sweep is one tile, whose stage makes every slice.
  Sweep sweep = begin_sweep(scheduler, stage.processor, whole_canvas(node, (SliceRange){0, 1}));
  const int result = scheduler->schedule->kept_count;
  const SliceRange all = {0, scheduler->graph->picture.slices};
  const Graph *graph = scheduler->graph;
  for (int index = node->index + 1; index < graph_node_count(graph); index++)
    if (graph->needed[index] && node_is_result_of(graph_node(graph, index), node))
      stage.outputs[stage.output_count++].node = graph_node(graph, index);
  for (int i = 0; i < stage.output_count; i++) {
    want(scheduler, stage.outputs[i].node);
    if (!keep_required(scheduler, stage.outputs[i].node, stage.processor, all))
      return false;
  }
  if (!append_stage(scheduler, &stage))
    return false;
  if (!keep_by_choice(scheduler, &sweep, node))
    return false;
  return end_keeping_sweep(scheduler, &sweep, node, result);
}

static bool add_own_sweep(Scheduler *scheduler, const Node *node) {
  if (node_kind(node) == NODE_REDUCE)
    return add_reducing_sweep(scheduler, node);
  return node_kind(node) == NODE_GATHER ? add_gather(scheduler, node) : add_global(scheduler, node);
}

// ---- Sweeps for outputs ----

// A flipped stack still starts with its first slice, while a flipped atlas is flipped as one image.
static Canvas output_canvas(const Picture *picture, const Output *output) {
  const bool flip = output->encoding.flip;
  return (Canvas){.region = section_rect(picture, output->region, 0),
                  .slices = {0, output->arrangement == SLICES_APART ? 1 : picture->slices},
                  .columns = output->columns,
                  .flip = flip,
                  .reversed = flip && output->arrangement == SLICES_STACKED};
}

static Target describe_target(const Canvas *canvas, const Output *output) {
  const Encoding encoding = output->encoding;
  const Layout file = {.width = canvas_width(canvas),
                       .height = canvas_height(canvas),
                       .slices = output->arrangement == SLICES_STACKED ? canvas->slices.count : 1,
                       .channels = output->image.channels,
                       .depth = encoding.format->floats ? 32 : encoding.depth,
                       .half = encoding.format->floats && encoding.depth == 16,
                       .premultiplied = output->premultiplied};
  Target target = {output, .file = file, .samples = file};
  for (int i = 0; i < file.channels; i++)
    if (output->is_shown || !(output->image.nodes[i]->bound < FINITE_BOUND))
      target.samples.depth = 32;
  return target;
}

static bool is_worth_coding(const Scheduler *scheduler, const Target *target) {
  const Limits *limits = scheduler->limits;
  const Picture *picture = &scheduler->graph->picture;
  const double row_bytes = (double)layout_row_bytes(&target->file);
  const double bytes = row_bytes * (double)target->file.height;
  const int64_t files =
      section_count(picture) * (target->output->arrangement == SLICES_APART ? picture->slices : 1);
  return limits->streams && target->output->encoding.format->coded_row_bytes &&
         target->samples.depth == target->file.depth && row_bytes >= LEAST_CODED_ROW_BYTES &&
         bytes >= LEAST_CODED_FILE_BYTES &&
         bytes * (double)files * limits->jobs >= LEAST_CODED_BYTES;
}

static bool add_outputs(Scheduler *scheduler, const Output *const *outputs, int count) {
  Sweep sweep = begin_sweep(scheduler, scheduler->limits->processor,
                            output_canvas(&scheduler->graph->picture, outputs[0]));
  sweep.targets = arena_alloc(&scheduler->schedule->arena, (size_t)count, sizeof(Target));
  if (!sweep.targets)
    return fail_memory(scheduler->error);
  sweep.target_count = count;
  for (int i = 0; i < count; i++) {
    Target *target = &sweep.targets[i];
    *target = describe_target(&sweep.canvas, outputs[i]);
    target->offset = sweep.row_bytes;
    if (is_worth_coding(scheduler, target))
      target->coded_row_bytes = outputs[i]->encoding.format->coded_row_bytes(&target->file);
    // Each target's samples start aligned for floats.
    sweep.row_bytes += (size_t)round_up(
        larger((int64_t)layout_row_bytes(&target->samples), (int64_t)target->coded_row_bytes), 4);
    for (int channel = 0; channel < outputs[i]->image.channels; channel++)
      want(scheduler, outputs[i]->image.nodes[channel]);
  }
  want_inputs(scheduler);
  if (!fuse_stages(scheduler, &sweep))
    return false;
  return end_sweep(scheduler, &sweep);
}

// Outputs whose pixels come in the same order share a sweep, and with it the stages before them.
static bool can_share_sweep(const Output *a, const Output *b) {
  return !a->array && !b->array && a->arrangement == b->arrangement && a->columns == b->columns &&
         a->encoding.flip == b->encoding.flip && rect_equals(a->region, b->region) &&
         size_equals(a->image.nodes[0]->size, b->image.nodes[0]->size);
}

static bool is_first_of_its_sweep(const Graph *graph, const Output *output) {
  const Output *first = graph->outputs;
  while (first && !can_share_sweep(first, output))
    first = first->next;
  return first == output;
}

static bool add_outputs_like(Scheduler *scheduler, const Output *first) {
  const Output *group[MAX_TARGETS];
  int count = 0;
  for (const Output *output = first; output; output = output->next) {
    if (can_share_sweep(first, output))
      group[count++] = output;
    if (count == MAX_TARGETS || (count > 0 && !output->next)) {
      if (!add_outputs(scheduler, group, count))
        return false;
      count = 0;
    }
  }
  return true;
}

// Reports and depfiles list files in this order, and build scripts rely on it: by arrangement, then
// upright before flipped, then as in the command.
static bool add_output_sweeps(Scheduler *scheduler) {
  const Graph *graph = scheduler->graph;
  for (int order = 0; order < 2 * ARRANGEMENTS; order++)
    for (const Output *output = graph->outputs; output; output = output->next) {
      const bool is_due = 2 * (int)output->arrangement + output->encoding.flip == order;
      if (is_due && is_first_of_its_sweep(graph, output) && !add_outputs_like(scheduler, output))
        return false;
    }
  return true;
}

// ---- The whole ----

// Adds to each sweep's bytes what the sweeps before it have left.
static void count_kept_bytes(Schedule *schedule) {
  for (const Kept *kept = schedule->kept; kept < schedule->kept + schedule->kept_count; kept++)
    for (int i = kept->first_sweep + 1; i <= kept->last_sweep; i++)
      schedule->sweeps[i].bytes += kept->bytes;
  for (int i = 0; i < schedule->sweep_count; i++)
    schedule->bytes = larger(schedule->bytes, schedule->sweeps[i].bytes);
}

static bool add_sweeps(Scheduler *scheduler) {
  const Graph *graph = scheduler->graph;
  for (int index = 0; index < graph_node_count(graph); index++)
    scheduler->states[index] = (NodeState){.kept = NONE, .stage = NONE, .group = NONE};
  for (int index = 0; index < graph_node_count(graph); index++) {
    const Node *node = graph_node(graph, index);
    if (has_own_sweep(scheduler, node) && node->result == 0 && !add_own_sweep(scheduler, node))
      return false;
  }
  if (!add_output_sweeps(scheduler))
    return false;
  count_kept_bytes(scheduler->schedule);
  return true;
}

// `allowance` is how much of the budget may go to pictures that are kept by choice.
static bool try_schedule(const Graph *graph, const Limits *limits, int64_t allowance,
                         Schedule *schedule, Error *error) {
  *schedule = (Schedule){.graph = graph, .limits = *limits};
  Scheduler scheduler = {graph, limits, schedule, .allowance = allowance, .error = error};
  scheduler.states = calloc((size_t)graph_node_count(graph), sizeof(NodeState));
  if (!scheduler.states)
    return fail_memory(error);
  const bool scheduled = add_sweeps(&scheduler);
  free(scheduler.states);
  buffer_free(&scheduler.stages);
  return scheduled;
}

bool schedule_graph(const Graph *graph, const Limits *limits, Schedule *schedule, Error *error) {
  assert(!graph->gl_only || limits->processor == ON_GL);
  // An eighth is enough for the tiles of most sweeps.
  if (try_schedule(graph, limits, limits->budget / 8 * 7, schedule, error))
    return true;
  if (error->status != STATUS_USAGE)
    return false;
  // What was kept may have left a later sweep too little for its tiles.
  schedule_free(schedule);
  return try_schedule(graph, limits, 0, schedule, error);
}

void schedule_free(Schedule *schedule) {
  arena_free(&schedule->arena);
  free(schedule->sweeps);
  free(schedule->kept);
  *schedule = (Schedule){0};
}
