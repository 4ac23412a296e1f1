// Runs a sweep's stages for one tile: finds each stage's inputs, allocates its outputs, and
// releases each buffer after its last use.
#include <assert.h>
#include <stdlib.h>

#include "device/workspace.h"
#include "graph/atlas.h"
#include "run/internal.h"

#include "device/cpu/glsl.h"

#include "engine/lib/extend.glsl"

typedef struct {
  const Tile *tile;
  Engine *engine;
  Run *run;
  const Sweep *sweep;
  Rect *rects;                   // By stage.
  void *(*buffers)[MAX_OUTPUTS]; // By stage, and then by output.
  double stage_cost;             // The current stage's part of the sweep's cost.
  Error *error;
} Renderer;

Tile tile_at(const ActiveSweep *active, Rect on_canvas) {
  const Canvas *canvas = &active->canvas;
  const Rect region = canvas->region;
  const SliceRange slices = canvas->slices;
  const int64_t cell = on_canvas.y / region.height * canvas->columns + on_canvas.x / region.width;
  Tile tile = {.active = active,
               .rect = {region.x + on_canvas.x % region.width,
                        region.y + on_canvas.y % region.height, on_canvas.width, on_canvas.height},
               .slice = NONE};
  if (cell < slices.count)
    tile.slice = slices.first + (canvas->reversed ? slices.count - 1 - cell : cell);
  return tile;
}

// ---- The devices ----

static bool report_progress(void *context, double fraction) {
  const Renderer *renderer = context;
  run_report_progress(renderer->engine, renderer->run, fraction * renderer->stage_cost);
  return !renderer->run->stopped;
}

static Device device_of(const Renderer *renderer, const Stage *stage) {
  Device device = engine_device(renderer->engine, stage->processor, renderer->tile->worker);
  device.vector = renderer->run->device.vector;
  device.max_side = renderer->run->device.limits.max_side;
  device.computes = stage->processor != ON_CPU && renderer->run->device.limits.compute;
  return device;
}

static bool compute(Renderer *renderer, const Launch *launch) {
  const Device device = device_of(renderer, launch->stage);
  if (launch->stage->kind == STAGE_KERNEL && launch->stage->node->kernel->algorithm)
    return workspace_run(&device, launch, renderer->error);
  return device.functions->run(&device, launch, renderer->error);
}

static bool reduce(Renderer *renderer, const Launch *launch) {
  const Stage *stage = launch->stage;
  const Device device = device_of(renderer, stage);
  for (int i = 0; i < stage->input_count; i++)
    if (!device.functions->reduce(&device, launch->inputs[i], rect_size(launch->rect),
                                  stage->node->kernel->moments, &renderer->tile->summaries[i],
                                  renderer->error))
      return false;
  return true;
}

static void *allocate(const Renderer *renderer, BufferShape shape) {
  return engine_allocate(renderer->engine, shape, renderer->tile->worker, renderer->error);
}

// ---- Inputs ----

// A rectangle of a node, and the pixel of a buffer at which it starts.
typedef struct {
  Rect rect;
  View view;
} Held;

static Held held_slice(const Renderer *renderer, int index, int64_t slice) {
  const Kept *kept = &renderer->run->schedule->kept[index];
  const ActiveSweep *active = renderer->tile->active;
  const int64_t first = kept->carried ? active->canvas.slices.first : kept->slices.first;
  const Rect cell = atlas_cell(rect_size(kept->rect), kept->slices.count, slice - first);
  const Rect rect = kept->carried ? plane_section(&renderer->run->graph->picture, kept->node->size,
                                                  active->section)
                                  : kept->rect;
  return (Held){rect, {renderer->run->kept[index], cell.x, cell.y}};
}

static View view_of(Held held, Rect rect) {
  return (View){held.view.buffer, held.view.x + rect.x - held.rect.x,
                held.view.y + rect.y - held.rect.y};
}

// The node's `data` is the rectangle that its source buffer holds.
static void place_extend(const Node *node, const Placement *at, void *params) {
  const Rect *held = node->data;
  Extend *extend = params;
  const int64_t x = at->rect.x - held->x, y = at->rect.y - held->y;
  extend->first_x = kernel_place(x, extend->wraps, extend->width);
  extend->first_y = kernel_place(y, extend->wraps, extend->height);
}

// Kernels never wrap or clamp. A kernel that would read past the edge of a buffer gets a copy with
// the margins filled in.
static bool extend_into(Renderer *renderer, Processor processor, const Node *source, Held held,
                        Rect rect, void *copy) {
  static const Kernel kernel = {KERNEL_OF(extend), .kind = NODE_GATHER, .place = place_extend};
  const bool wraps = renderer->run->graph->picture.seamless;
  const Size size = wraps ? source->size : rect_size(held.rect);
  const Extend params = {.width = (int)size.width, .height = (int)size.height, .wraps = wraps};
  const Node node = {&kernel, &params, .data = &held.rect};
  const Stage stage = {STAGE_KERNEL,
                       processor,
                       &node,
                       .params_size = sizeof params,
                       .input_count = 1,
                       .inputs = {{.input = {source}}},
                       .output_count = 1};
  const Launch launch = {&stage, rect, .part = tiling_part(&renderer->sweep->tiling, &node, rect),
                         .inputs = {held.view}, .outputs = {copy}};
  return compute(renderer, &launch);
}

// If the input needs a copy, `copy` is set, and the caller must release it.
static bool find_input(Renderer *renderer, const Launch *launch, const StageInput *input,
                       View *view, void **copy) {
  const Stage *stage = launch->stage;
  const Node *node = input->input.node;
  const int finer = input->input.finer_slice;
  const int64_t slice = finer ? 2 * launch->slice + finer - 1 : launch->slice;
  const Held held = input->kept == NONE ? (Held){renderer->rects[input->stage],
                                                 {renderer->buffers[input->stage][input->output]}}
                                        : held_slice(renderer, input->kept, slice);
  Rect read = stage_footprint(stage, input, launch->rect);
  if (find_in_buffer(&renderer->run->graph->picture, node, held.rect, &read)) {
    *view = view_of(held, read);
  } else {
    *copy = allocate(renderer, tile_buffer(stage->processor, node, read));
    if (!*copy || !extend_into(renderer, stage->processor, node, held, read, *copy))
      return false;
    *view = (View){*copy};
  }
  view->x += input->input.reach_x;
  view->y += input->input.reach_y;
  return true;
}

// ---- Stages ----

static bool find_outputs(Renderer *renderer, int index, Launch *launch) {
  const Stage *stage = launch->stage;
  for (int i = 0; i < stage->output_count; i++) {
    const StageOutput *output = &stage->outputs[i];
    if (output->target) {
      launch->outputs[i] = renderer->tile->samples[output->target - renderer->sweep->targets];
      continue;
    }
    launch->outputs[i] = renderer->buffers[index][i] =
        allocate(renderer, stage_buffer(stage, output->node, launch->rect));
    if (!launch->outputs[i])
      return false;
  }
  return true;
}

static bool keep(Renderer *renderer, const Launch *launch) {
  const Stage *stage = launch->stage;
  const Kept *kept = &renderer->run->schedule->kept[stage->kept];
  if (kept->adopted) {
    void **buffer = &renderer->buffers[stage->inputs[0].stage][stage->inputs[0].output];
    renderer->run->kept[stage->kept] = *buffer;
    *buffer = NULL;
    return true;
  }
  const View to = view_of(held_slice(renderer, stage->kept, launch->slice), launch->rect);
  const Device device = device_of(renderer, stage);
  const Size size = rect_size(launch->rect);
  if (kept->processor == stage->processor) {
    device.functions->copy(&device, launch->inputs[0], to, size);
    return true;
  }
  assert(kept->processor == ON_CPU);
  const Block *block = to.buffer;
  return device.functions->read(&device, launch->inputs[0], block_at(block, to.x, to.y),
                                block->stride, size, renderer->error);
}

static bool upload(const Renderer *renderer, const Launch *launch) {
  const View from = launch->inputs[0];
  const Block *block = from.buffer;
  assert(block);
  renderer->engine->gpu.functions->upload(block_at(block, from.x, from.y), block->stride,
                                          launch->outputs[0], rect_size(launch->rect));
  return true;
}

static bool launch_stage(Renderer *renderer, int index, void *copies[MAX_INPUTS]) {
  const Stage *stage = &renderer->sweep->stages[index];
  const Rect rect = renderer->rects[index];
  if (rect_is_empty(rect))
    return true;
  Launch launch = {stage,
                   rect,
                   renderer->tile->slice,
                   tiling_part(&renderer->sweep->tiling, stage->node, rect),
                   renderer->run->results,
                   .picture = &renderer->run->graph->picture,
                   .progress = {report_progress, renderer, &renderer->run->stopped},
                   .stream = renderer->tile->stream};
  for (int i = 0; i < stage->input_count; i++)
    if (!find_input(renderer, &launch, &stage->inputs[i], &launch.inputs[i], &copies[i]))
      return false;
  if (!find_outputs(renderer, index, &launch))
    return false;
  if (stage->kind == STAGE_REDUCE)
    return reduce(renderer, &launch);
  if (stage->kind == STAGE_KEEP)
    return keep(renderer, &launch);
  if (stage->kind == STAGE_UPLOAD)
    return upload(renderer, &launch);
  return compute(renderer, &launch);
}

static bool run_stage(Renderer *renderer, int index) {
  const Stage *stage = &renderer->sweep->stages[index];
  void *copies[MAX_INPUTS] = {0};
  const bool done = launch_stage(renderer, index, copies);
  for (int i = 0; i < stage->input_count; i++) {
    const StageInput *input = &stage->inputs[i];
    engine_release(renderer->engine, stage->processor, &copies[i]);
    if (input->last_use)
      engine_release(renderer->engine, stage->processor,
                     &renderer->buffers[input->stage][input->output]);
  }
  return done;
}

static double stage_work(const Renderer *renderer, int index) {
  return stage_pixel_cost(&renderer->sweep->stages[index]) *
         size_area(rect_size(renderer->rects[index]));
}

// Returns how many stages succeeded. They share the tile's part of the sweep's cost.
static int run_stages(Renderer *renderer) {
  const Sweep *sweep = renderer->sweep;
  const double tile_cost =
      sweep->cost * size_area(rect_size(renderer->tile->rect)) / canvas_area(&sweep->canvas);
  double tile_work = 0;
  for (int index = 0; index < sweep->stage_count; index++)
    tile_work += stage_work(renderer, index);
  int done = 0;
  for (; done < sweep->stage_count; done++) {
    renderer->stage_cost = tile_work > 0 ? tile_cost * stage_work(renderer, done) / tile_work : 0;
    if (!run_stage(renderer, done))
      break;
    run_count_work(renderer->run, renderer->stage_cost);
  }
  return done;
}

bool tile_render(const Tile *tile, Error *error) {
  assert(tile->slice != NONE);
  const ActiveSweep *active = tile->active;
  const int count = active->sweep->stage_count;
  Renderer renderer = {tile, active->engine, active->run, active->sweep, .error = error};
  renderer.rects = calloc((size_t)count, sizeof *renderer.rects + sizeof *renderer.buffers);
  if (!renderer.rects)
    return fail_memory(error);
  renderer.buffers = (void *)(renderer.rects + count);
  stage_rects(active->run->schedule, active->sweep, tile->rect, renderer.rects);

  const int done = run_stages(&renderer);
  for (int index = 0; done < count && index <= done; index++)
    for (int i = 0; i < MAX_OUTPUTS; i++)
      engine_release(active->engine, stage_result_processor(&active->sweep->stages[index]),
                     &renderer.buffers[index][i]);
  free(renderer.rects);
  return done == count;
}
