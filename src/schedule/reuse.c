// Decides which results come from earlier runs, and which are remembered for later runs. Nobody
// knows what the next edit will change, so results are remembered at intervals along the graph. A
// rerun then has little to compute between the nearest remembered results and the changed step.
#include "schedule/scheduler.h"

// A result is remembered only if computing it takes this many nanoseconds a pixel. Writing a pixel
// to new memory and reading it again takes about a third of that.
#define LEAST_PIXEL_COST 4.0
#define LEAST_COST 3e5 // It must also take this many nanoseconds in all.

typedef struct {
  int readers;
  bool ends_step; // Another step or an output reads it. An edit changes whole steps.
  double cost;    // Of computing it from the remembered results.
} Use;

typedef struct {
  const Graph *graph;
  const Earlier *earlier;
  Fate *fates;
  Use *uses;
} Chooser;

static int64_t result_bytes(const Node *node) {
  return buffer_bytes(whole_buffer(ON_CPU, node, size_rect(node->size), node->slices));
}

static double node_pixels(const Node *node) {
  return size_area(node->size) * (double)node->slices;
}

// A later run may read outside the picture. So only nodes that repeat are remembered, and nodes
// that are always computed whole.
static bool can_be_remembered(const Graph *graph, const Node *node) {
  const Picture *picture = &graph->picture;
  return node->is_repeatable && node_kind(node) != NODE_REDUCE && !node->kernel->sample_bits &&
         (needs_own_sweep(node) || (picture->seamless && size_equals(node->size, picture->size)));
}

static ResultState look_up(const Chooser *chooser, const Node *node) {
  return chooser->earlier->look_up(chooser->earlier->context, chooser->earlier->settings, node);
}

// ---- Recalling ----

// A mean's last digit depends on how its sweep was tiled, so a reported one is always measured.
static bool is_reported(const Graph *graph, const Node *node) {
  const Report *report = graph->reports;
  while (report && report->reduction != node)
    report = report->next;
  return report != NULL;
}

// An algorithm makes all its results at once, so they are recalled only together.
static bool can_recall(const Chooser *chooser, const Node *node) {
  const Graph *graph = chooser->graph;
  if (node_kind(node) == NODE_REDUCE)
    return node->is_repeatable && !is_reported(graph, node) &&
           look_up(chooser, node) == RESULT_HELD;
  if (!can_be_remembered(graph, node) || look_up(chooser, node) != RESULT_HELD)
    return false;
  const Node *maker = node->result > 0 ? node->inputs[0].node : node;
  for (int index = maker->index; index < graph_results_end(graph, maker); index++) {
    if (graph->needed[index] && look_up(chooser, graph_node(graph, index)) != RESULT_HELD)
      return false;
  }
  return true;
}

static void add_reader(const Chooser *chooser, const Node *node, const StepName *step) {
  chooser->uses[node->index].readers++;
  chooser->uses[node->index].ends_step |= step != node->step;
}

static void read_image(const Chooser *chooser, const Image *image) {
  for (int i = 0; i < image->channels; i++)
    add_reader(chooser, image->nodes[i], NULL);
}

// Walks back from the outputs as far as the results that are held. Every reduction is wanted,
// because it may give a warning. Returns the bytes of the recalled pictures.
static int64_t recall(const Chooser *chooser) {
  const Graph *graph = chooser->graph;
  for (const Output *output = graph->outputs; output; output = output->next) {
    read_image(chooser, &output->image);
    read_image(chooser, &output->faults);
    for (int level = 0; level < output->level_count; level++)
      read_image(chooser, &output->levels[level].image);
  }
  int64_t bytes = 0;
  for (int index = graph_node_count(graph) - 1; index >= 0; index--) {
    const Node *node = graph_node(graph, index);
    const bool measures = node_kind(node) == NODE_REDUCE;
    if (measures ? !graph->needed[index] : chooser->uses[index].readers == 0)
      continue;
    chooser->fates[index] = can_recall(chooser, node) ? FATE_RECALLED : FATE_COMPUTED;
    if (chooser->fates[index] == FATE_RECALLED)
      bytes += measures ? 0 : result_bytes(node);
    else
      for (int i = 0; i < node->input_count; i++)
        add_reader(chooser, node->inputs[i].node, node->step);
  }
  return bytes;
}

// ---- Remembering ----

// A node's cost is shared among its readers.
static double cost_from_remembered(const Chooser *chooser, const Node *node) {
  double cost = node->cost * node_pixels(node);
  for (int i = 0; i < node->input_count; i++) {
    const int input = node->inputs[i].node->index;
    if (chooser->fates[input] == FATE_COMPUTED)
      cost += chooser->uses[input].cost / chooser->uses[input].readers;
  }
  return cost;
}

static bool is_costly(const Chooser *chooser, const Node *node, double pixel_cost) {
  const Use *use = &chooser->uses[node->index];
  if (node->result > 0)
    return chooser->fates[node->inputs[0].node->index] != FATE_COMPUTED;
  return can_be_remembered(chooser->graph, node) &&
         (use->ends_step || node_kind(node) == NODE_GLOBAL) &&
         use->cost >= fmax(LEAST_COST, pixel_cost * node_pixels(node));
}

// Marks the results that cost at least `pixel_cost`, and returns the bytes of those to remember.
static int64_t mark_costly(const Chooser *chooser, double pixel_cost) {
  const ReusePolicy policy = chooser->earlier->policy;
  int64_t bytes = 0;
  for (int index = 0; index < graph_node_count(chooser->graph); index++) {
    const Node *node = graph_node(chooser->graph, index);
    Fate *fate = &chooser->fates[index];
    if (*fate == FATE_DROPPED || *fate == FATE_RECALLED)
      continue;
    chooser->uses[index].cost = cost_from_remembered(chooser, node);
    if (node_kind(node) == NODE_REDUCE) {
      *fate = node->is_repeatable ? FATE_REMEMBERED : FATE_COMPUTED;
    } else if (!is_costly(chooser, node, pixel_cost)) {
      *fate = FATE_COMPUTED;
    } else if (policy == REUSE_ALL || look_up(chooser, node) != RESULT_NEW) {
      *fate = FATE_REMEMBERED;
      bytes += result_bytes(node);
    } else {
      *fate = FATE_NOTED;
    }
  }
  return bytes;
}

// ---- Entry points ----

static bool is_worth_caching(const Graph *graph) {
  double cost = 0;
  for (int index = 0; index < graph_node_count(graph); index++)
    if (graph->needed[index])
      cost += graph_node(graph, index)->cost * node_pixels(graph_node(graph, index));
  return cost >= LEAST_COST;
}

bool choose_fates(Schedule *schedule, bool may_reuse, Error *error) {
  const Graph *graph = schedule->graph;
  const Earlier *earlier = &schedule->limits.earlier;
  const size_t count = (size_t)graph_node_count(graph);
  Chooser chooser = {graph, earlier,
                     schedule->fates = arena_alloc(&schedule->arena, count, sizeof(Fate))};
  if (!chooser.fates)
    return fail_memory(error);
  if (!may_reuse || earlier->policy == REUSE_NOTHING || !is_worth_caching(graph)) {
    for (size_t index = 0; index < count; index++)
      chooser.fates[index] = graph->needed[index] ? FATE_COMPUTED : FATE_DROPPED;
    return true;
  }
  chooser.uses = arena_alloc(&schedule->arena, count, sizeof(Use));
  if (!chooser.uses)
    return fail_memory(error);
  const int64_t recalled = recall(&chooser), room = reuse_budget(&schedule->limits) - recalled;
  // If the results do not fit, only the costlier ones are remembered.
  double pixel_cost = LEAST_PIXEL_COST;
  while (earlier->policy != REUSE_EARLIER &&
         (schedule->new_bytes = mark_costly(&chooser, pixel_cost)) > larger(room, 0))
    pixel_cost *= 1.25;
  schedule->reused_bytes = recalled + schedule->new_bytes;
  return true;
}
