#include "device/workspace.h"

#include <assert.h>

#include "graph/atlas.h"
#include "os/clock.h"

#include "device/cpu/glsl.h"

#include "engine/sums.glsl"
#include "engine/uniform_map.glsl"

#define PROGRESS_INTERVAL_MS 20.0
#define MAX_QUEUED_WORK 2e9 // Wait for a GPU after this much work, which takes about 5 ms.
#define MAX_QUEUED_STEPS 64

// The margin for passes with far inputs, which must have the node's size. The CPU runs those passes
// in parts of this size, so that all the reads of a part fit in one core's cache.
static const Size far_margin = {256, 32};

void *workspace_memory(Workspace *space, size_t count, size_t size) {
  if (space->failed)
    return NULL;
  void *memory = arena_alloc(&space->arena, count, size);
  if (!memory)
    workspace_fail(space, "out of memory");
  return memory;
}

// ---- Progress ----

static void report_if_due(Workspace *space, double work) {
  space->queued_work += work;
  if (workspace_is_over(space) || (space->queued_work < MAX_QUEUED_WORK &&
                                   clock_ms() - space->reported_ms < PROGRESS_INTERVAL_MS))
    return;
  if (space->device->functions->keep_up)
    space->device->functions->keep_up(space->device);
  const ProgressHook hook = space->launch->progress;
  space->unwanted = !hook.tell(hook.context, fmin(space->progress, 1));
  space->queued_work = 0;
  space->reported_ms = clock_ms();
}

void workspace_count_step(Workspace *space, int64_t done, int64_t step_count) {
  space->counts_steps = true;
  space->progress = fmax(space->progress, (double)done / (double)step_count);
  report_if_due(space, MAX_QUEUED_WORK / MAX_QUEUED_STEPS);
}

// ---- Maps ----

static void empty_slot(const Workspace *space, Map slot) {
  if (slot->buffer)
    space->device->functions->release(space->device, slot->buffer);
  *slot = (struct MapSlot){.next = slot->next};
}

static Map find_spare(const Workspace *space, Size size, int channels) {
  Map slot = space->slots;
  while (slot && (slot->in_use || slot->channels != channels || !size_equals(slot->size, size)))
    slot = slot->next;
  return slot;
}

// Releases the buffer and returns NULL on failure.
static Map add_slot(Workspace *space, void *buffer, Size size, int channels) {
  Map slot = find_spare(space, (Size){0}, 0);
  if (!slot) {
    slot = workspace_memory(space, 1, sizeof *slot);
    if (!slot) {
      space->device->functions->release(space->device, buffer);
      return NULL;
    }
    slot->next = space->slots;
    space->slots = slot;
  }
  *slot = (struct MapSlot){buffer, size, channels, .in_use = true, .next = slot->next};
  return slot;
}

bool workspace_adopt(Workspace *space, void *buffer) {
  return add_slot(space, buffer, (Size){0}, NONE) != NULL;
}

// Allocating a new map releases the spares that are smaller. So an algorithm that goes from coarse
// to fine frees its earlier levels, while one that cycles through its levels soon stops allocating.
static Map take_map(Workspace *space, Size size, int channels) {
  if (workspace_is_over(space))
    return NULL;
  Map spare = find_spare(space, size, channels);
  if (spare) {
    spare->in_use = true;
    return spare;
  }
  for (Map slot = space->slots; slot; slot = slot->next)
    if (!slot->in_use && size_area(slot->size) < size_area(size))
      empty_slot(space, slot);
  const bool may_be_far = space->node->kernel->far_inputs && size_equals(size, space->size);
  const Size reach = may_be_far ? far_margin : (Size){1, 1};
  const BufferShape shape = {
      space->launch->stage->processor, size, channels,
      .margin = {smaller(size.width, reach.width), smaller(size.height, reach.height)}};
  void *buffer = space->device->functions->allocate(space->device, shape, space->error);
  space->failed = !buffer;
  return buffer ? add_slot(space, buffer, size, channels) : NULL;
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

void map_free_every(Workspace *space) {
  for (Map slot = space->slots; slot; slot = slot->next)
    slot->in_use = false;
}

void map_release_spares(Workspace *space) {
  for (Map slot = space->slots; slot; slot = slot->next)
    if (!slot->in_use)
      empty_slot(space, slot);
}

static View in_atlas(View atlas, Size size, int64_t slices, int64_t slice) {
  const Rect cell = atlas_cell(size, slices, slice);
  return (View){atlas.buffer, atlas.x + cell.x, atlas.y + cell.y};
}

View workspace_input(const Workspace *space, int input, int64_t slice) {
  return in_atlas(space->launch->inputs[input], space->node->inputs[input].node->size,
                  space->node->reads.count, slice);
}

View workspace_result(const Workspace *space, int result, int64_t slice) {
  return in_atlas((View){launch_result(space->launch, result)}, space->size, space->slices, slice);
}

static Map copy_to_map(Workspace *space, View from, Size size) {
  Map map = take_map(space, size, 1);
  if (map)
    space->device->functions->copy(space->device, from, (View){map->buffer}, size);
  return map;
}

Map map_load(Workspace *space, int input, int64_t slice) {
  return copy_to_map(space, workspace_input(space, input, slice), space->size);
}

Map map_load_atlas(Workspace *space, int input) {
  return copy_to_map(space, space->launch->inputs[input],
                     atlas_size(space->size, space->node->reads.count));
}

Map map_upload(Workspace *space, const float *values, Size size, int channels) {
  Map map = take_map(space, size, channels);
  if (map)
    space->device->functions->upload(values, size.width, map->buffer, size);
  return map;
}

Map map_of_value(Workspace *space, Size size, float value) {
  static const Kernel kernel = {KERNEL_OF(uniform_map), .kind = NODE_PASS, .cost = 0.2};
  Map map = NULL;
  map_run(space, (MapPass){&kernel, &(Uniform){value}, .outputs = {&map}, .size = size});
  return map;
}

void map_store(Workspace *space, Map map, int result, int64_t slice) {
  const View to = workspace_result(space, result, slice);
  if (!workspace_is_over(space) && to.buffer)
    space->device->functions->copy(space->device, (View){map->buffer}, to, map->size);
}

void map_read(Workspace *space, Map map, float *values) {
  if (!workspace_is_over(space))
    space->failed = !space->device->functions->read(space->device, (View){map->buffer}, values,
                                                    map->size.width, map->size, space->error);
}

// ---- Passes ----

int map_fold_offset(int offset, int64_t first, int64_t count, int64_t side, bool wraps) {
  return (int)((wraps ? modulo(first + offset, side) : clamp(first + offset, -count, side - 1)) -
               first);
}

// To the device, a pass is a stage of one node.
static bool launch_pass(const Workspace *space, const MapPass *pass, const Map *outputs) {
  const Kernel *kernel = pass->kernel;
  const Node node = {kernel, pass->params, pass->defines, .cost = pass->cost};
  Stage stage = {STAGE_KERNEL, space->launch->stage->processor, &node,
                 .params_size = kernel->params_size,
                 .tuned = space->device->computes && kernel->tuned.shader};
  Launch launch = {&stage, size_rect(pass->size),
                   .part = kernel->far_inputs ? far_margin : (Size){0},
                   .wraps = pass->periodic ? BOTH_AXES : space->wraps};
  for (int i = 0; i < MAX_INPUTS && pass->inputs[i]; i++)
    launch.inputs[stage.input_count++].buffer = pass->inputs[i]->buffer;
  for (int i = 0; i < MAX_CHANNELS && outputs[i]; i++)
    launch.outputs[stage.output_count++] = outputs[i]->buffer;
  return space->device->functions->run(space->device, &launch, space->error);
}

void map_run(Workspace *space, MapPass pass) {
  if (workspace_is_over(space))
    return;
  assert(pass.size.width > 0 || pass.inputs[0]);
  if (pass.size.width == 0)
    pass.size = pass.inputs[0]->size;
  if (pass.cost == 0)
    pass.cost = pass.kernel->cost;
  Map outputs[MAX_CHANNELS] = {0};
  const int in_place = map_updates_in_place(space) ? pass.updates : 0;
  for (int i = 0; i < pass.kernel->outputs && pass.outputs[i]; i++)
    outputs[i] = i < in_place && *pass.outputs[i]
                     ? *pass.outputs[i]
                     : take_map(space, pass.size, pass.inputs[0] ? pass.inputs[0]->channels : 1);
  if (space->failed || !launch_pass(space, &pass, outputs)) {
    space->failed = true;
    return;
  }
  for (int i = 0; i < MAX_CHANNELS && outputs[i]; i++) {
    if (*pass.outputs[i] != outputs[i])
      map_free(pass.outputs[i]);
    *pass.outputs[i] = outputs[i];
  }
  const double work = pass.cost * size_area(pass.size);
  if (!space->counts_steps)
    space->progress += work / (space->node->cost * size_area(space->size));
  report_if_due(space, work);
}

// ---- Sums ----

Map map_sums(Workspace *space, Map terms[MAX_CHANNELS]) {
  static const Kernel fold = {KERNEL_OF(sums_fold), .kind = NODE_PASS, .cost = 20};
  static const Kernel collect = {KERNEL_OF(sums_collect), .kind = NODE_PASS, .cost = 1,
                                 .tuned = {"engine/sums.comp"}};
  Map sums = NULL;
  while (!sums && !workspace_is_over(space)) {
    const Size size = terms[0]->size;
    const Folding params = {(int)size.width, (int)size.height};
    const Size next = {folded_side(params.width), folded_side(params.height)};
    MapPass pass = {&fold,
                    &params,
                    {terms[0], terms[1], terms[2], terms[3]},
                    {&terms[0], &terms[1], &terms[2], &terms[3]},
                    next};
    if (size_area(next) <= (space->device->computes ? SUMS_THREADS : 1)) {
      pass.kernel = &collect;
      pass.outputs[0] = &sums;
      pass.size = (Size){MAX_CHANNELS, 1};
    }
    map_run(space, pass);
  }
  map_free_all(terms, MAX_CHANNELS);
  return sums;
}

// ---- Running an algorithm ----

void workspace_free(Workspace *space) {
  for (Map slot = space->slots; slot; slot = slot->next)
    empty_slot(space, slot);
  space->slots = NULL;
  arena_free(&space->arena);
}

bool workspace_run(const Device *device, const Launch *launch, Error *error) {
  const Node *node = launch->stage->node;
  Workspace space = {device,
                     launch,
                     node,
                     &launch->results[node->index],
                     .size = node->size,
                     .slices = node->slices,
                     .wraps = wrapping_axes(launch->picture, node),
                     .error = error,
                     .reported_ms = clock_ms()};
  if (node->measurement)
    space.measured = launch->results[node->measurement->index].summaries;
  node->kernel->algorithm(&space);
  workspace_free(&space);
  // The errors of a user's shader name its file, and not its step.
  return space.failed && node_kind(node) == NODE_GLOBAL ? node_blame(node, error) : !space.failed;
}
