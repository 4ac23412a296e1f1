// What the two devices share: the lifetimes of maps, progress, and the nodes in the graph.
#include <assert.h>
#include <string.h>

#include "graph/atlas.h"
#include "os/clock.h"
#include "steps/filter/edges.h"
#include "steps/maps/device.h"

#define PROGRESS_INTERVAL_MS 20.0
#define QUEUED_WORK 2e9 // That a GPU may be given before it is waited for: about 5 ms of it.

static void stop_on_failure(MapRunner *runner) {
  runner->failed = runner->stopped = true;
}

// ---- Maps ----

static void empty_slot(const MapRunner *runner, Map slot) {
  if (slot->buffer)
    runner->device->give_back(slot->buffer);
  *slot = (struct MapSlot){0};
}

static Map find_spare(MapRunner *runner, Size size) {
  for (Map slot = runner->slots; slot < runner->slots + MAX_MAPS; slot++)
    if (!slot->in_use && size_equals(slot->size, size))
      return slot;
  return NULL;
}

// Spares of other sizes go first, since a size seldom comes back. NULL on failure.
static Map make_spare(MapRunner *runner, Size size) {
  for (Map slot = runner->slots; slot < runner->slots + MAX_MAPS; slot++)
    if (!slot->in_use)
      empty_slot(runner, slot);
  Map slot = find_spare(runner, (Size){0});
  assert(slot);
  *slot = (struct MapSlot){runner->device->take(runner, size), size};
  return slot->buffer ? slot : NULL;
}

static Map take_map(MapRunner *runner, Size size) {
  if (runner->stopped)
    return NULL;
  Map map = find_spare(runner, size);
  if (!map)
    map = make_spare(runner, size);
  if (map)
    map->in_use = true;
  else
    stop_on_failure(runner);
  return map;
}

void map_free(Map *map) {
  if (*map)
    (*map)->in_use = false;
  *map = NULL;
}

void map_free_all(Map *maps, int count) {
  for (int i = 0; i < count; i++)
    map_free(&maps[i]);
}

void map_free_every(MapRunner *runner) {
  for (Map slot = runner->slots; slot < runner->slots + MAX_MAPS; slot++)
    slot->in_use = false;
}

static View in_atlas(View atlas, Size size, int64_t slices, int64_t slice) {
  const Rect cell = atlas_cell(size, slices, slice);
  return (View){atlas.buffer, atlas.x + cell.x, atlas.y + cell.y};
}

Map map_load(MapRunner *runner, int input, int64_t slice) {
  const Launch *launch = runner->launch;
  Map map = take_map(runner, runner->size);
  if (map)
    runner->device->load(
        runner,
        in_atlas(launch->inputs[input], runner->size, launch->stage->node->reads.count, slice),
        map);
  return map;
}

void map_store(MapRunner *runner, Map map, int result, int64_t slice) {
  const View atlas = {launch_result(runner->launch, result)};
  if (!runner->stopped && atlas.buffer)
    runner->device->store(runner, map, in_atlas(atlas, runner->size, runner->slices, slice));
}

// ---- Passes ----

int map_fold_offset(int offset, int64_t first, int64_t count, int64_t side, bool wraps) {
  return (int)((wraps ? modulo(first + offset, side) : clamp(first + offset, -count, side - 1)) -
               first);
}

void map_pass_params(const MapRunner *runner, const MapPass *pass, Rect part, Params *params) {
  memcpy(params->bytes, pass->params, pass->kernel->params_size);
  if (pass->kernel->place)
    pass->kernel->place(runner->launch->stage->node, &(Placement){part}, params->bytes);
}

static void count_work(MapRunner *runner, double work) {
  const double before = runner->work_done;
  runner->work_done += work;
  if (floor(before / QUEUED_WORK) == floor(runner->work_done / QUEUED_WORK) &&
      clock_ms() - runner->told_ms < PROGRESS_INTERVAL_MS)
    return;
  if (runner->device->keep_up)
    runner->device->keep_up(runner);
  const ProgressHook progress = runner->launch->progress;
  const double all = runner->launch->stage->node->cost * size_area(runner->size);
  runner->stopped = !progress.tell(progress.context, fmin(runner->work_done / all, 1));
  runner->told_ms = clock_ms();
}

void map_run(MapRunner *runner, MapPass pass) {
  if (runner->stopped)
    return;
  if (pass.size.width == 0)
    pass.size = pass.sources[0]->size;
  Map targets[MAX_CHANNELS] = {0};
  for (int i = 0; i < map_pass_outputs(&pass); i++)
    targets[i] = take_map(runner, pass.size);
  if (runner->stopped || !runner->device->run(runner, &pass, targets)) {
    stop_on_failure(runner);
    return;
  }
  for (int i = 0; i < map_pass_outputs(&pass); i++) {
    map_free(pass.targets[i]);
    *pass.targets[i] = targets[i];
  }
  count_work(runner, map_pass_cost(&pass) * size_area(pass.size));
}

bool maps_run_algorithm(MapRunner *runner) {
  const Launch *launch = runner->launch;
  const Node *node = launch->stage->node;
  runner->params = node->params;
  if (node->measurement)
    runner->measured = launch->results[node->measurement->index].summaries;
  runner->size = node->size;
  runner->slices = launch->picture->slices;
  runner->wraps = wrapping_axes(launch->picture, node);
  runner->told_ms = clock_ms();
  maps_algorithm(runner)->run(runner);
  for (Map slot = runner->slots; slot < runner->slots + MAX_MAPS; slot++)
    empty_slot(runner, slot);
  return runner->failed ? node_blame(node, runner->error) : true;
}

// ---- In the graph ----

Image add_map_node(Graph *graph, Node node, double maps, int results) {
  static const Kernel further = {.name = "result", .kind = NODE_GLOBAL, .makes_new_values = true};
  // The schedule counts these for each slice that the node reads.
  const double slices = (double)(node.reads.count ? node.reads.count : graph->picture.slices);
  node.compute_bytes = node.render_bytes = (int)ceil(maps * sizeof(float) / slices);
  for (int axis = 0; axis < 2; axis++)
    node.lineage.edges[axis] = node_ends(node.inputs[0].node, axis) ? EDGES_END : EDGES_INHERITED;
  Image image = {results, {graph_add(graph, node)}};
  for (int i = 1; i < results; i++)
    image.nodes[i] = graph_add(
        graph, (Node){&further, .result = i, .input_count = 1, .inputs = {{image.nodes[0]}}});
  return image;
}
