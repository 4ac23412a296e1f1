// Walks the graph forwards: computes one tile's planes, and lets each go after its last use.
#include <stdlib.h>

#include "job/sweep.h"

#include "cpu/glsl.h"

#include "repeat.glsl"

static void place_repeat(const Pass *pass, Rect rect, int64_t slice, void *params) {
  (void)slice;
  const Rect *held = pass->data;
  Repeat *repeat = params;
  repeat->first_x = (int)modulo(rect.x - held->x, repeat->width);
  repeat->first_y = (int)modulo(rect.y - held->y, repeat->height);
}

static const Kernel repeat_kernel = {
    FORMULA_KERNEL(repeat, Repeat),
    .place = place_repeat,
    .anchored = true,
};

void place_params(const Pass *pass, Rect rect, int64_t slice, Params *params) {
  if (pass->kernel->params_size)
    memcpy(params->bytes, pass->params, pass->kernel->params_size);
  if (pass->kernel->place)
    pass->kernel->place(pass, rect, slice, params->bytes);
}

Plane *new_planes(const Graph *graph) {
  return calloc((size_t)graph_pass_count(graph), sizeof(Plane));
}

static void release(const Tile *tile, void **storage) {
  if (*storage)
    tile->sweep->run->device.backend->release(tile->sweep->engine, *storage);
  *storage = NULL;
}

// Kernels never wrap. Where one would read past the single period that a plane holds, it gets a
// copy with the margin filled in.
static bool view_input(Tile *tile, const Input *input, Rect rect, View *view, void **copy,
                       Error *error) {
  const Picture *picture = &tile->sweep->run->graph->picture;
  const Plane *plane = &tile->planes[input->plane];
  const Rect read = input_rect(picture, input, rect);
  Rect moved = read;
  if (picture->seamless && !rect_contains(plane->rect, read)) {
    moved.x = plane->rect.x + modulo(read.x - plane->rect.x, picture->size.width);
    moved.y = plane->rect.y + modulo(read.y - plane->rect.y, picture->size.height);
  }
  if (rect_contains(plane->rect, moved)) {
    *view = (View){plane->storage, (int)(moved.x - plane->rect.x) + input->reach_x,
                   (int)(moved.y - plane->rect.y) + input->reach_y};
    return true;
  }
  Repeat repeat = {.width = (int)picture->size.width, .height = (int)picture->size.height};
  const Pass pass = {
      .kernel = &repeat_kernel, .params = &repeat, .data = &plane->rect, .input_count = 1};
  Plane repeated = {.rect = read};
  const bool done = tile->sweep->run->device.backend->compute(
      tile, &pass, &(View){.storage = plane->storage}, 0, &repeated, error);
  *copy = repeated.storage;
  *view = (View){repeated.storage, input->reach_x, input->reach_y};
  return done;
}

static bool view_inputs(Tile *tile, const Input *inputs, int count, Rect rect, Views *views,
                        Error *error) {
  *views = (Views){0};
  for (int i = 0; i < count; i++)
    if (!view_input(tile, &inputs[i], rect, &views->views[i], &views->copies[i], error))
      return false;
  return true;
}

bool tile_views(Tile *tile, Image image, Views *views, Error *error) {
  Input inputs[MAX_CHANNELS] = {0};
  for (int i = 0; i < image.channels; i++)
    inputs[i].plane = image.planes[i];
  return view_inputs(tile, inputs, image.channels, tile->rect, views, error);
}

void views_release(const Tile *tile, Views *views) {
  for (int i = 0; i < MAX_INPUTS; i++)
    release(tile, &views->copies[i]);
}

static bool run_pass(Tile *tile, int plane, Error *error) {
  const Sweep *sweep = tile->sweep;
  const Pass *pass = graph_pass(sweep->run->graph, plane);
  Plane *result = &tile->planes[plane];
  Views views;
  const bool done =
      view_inputs(tile, pass->inputs, pass->input_count, result->rect, &views, error) &&
      sweep->run->device.backend->compute(tile, pass, views.views, sweep->needs[plane].depth,
                                          result, error);
  views_release(tile, &views);
  for (int i = 0; i < pass->input_count; i++) {
    Plane *input = &tile->planes[pass->inputs[i].plane];
    if (sweep->needs[pass->inputs[i].plane].last_user == plane && !input->borrowed)
      release(tile, &input->storage);
  }
  if (done && pass->whole) {
    Plane *kept = &sweep->run->kept[plane];
    release(tile, &kept->storage);
    *kept = (Plane){result->rect, result->storage, tile->slice};
    result->borrowed = true;
  }
  return done;
}

bool tile_render(Tile *tile, Error *error) {
  const int count = graph_pass_count(tile->sweep->run->graph);
  tile->planes = new_planes(tile->sweep->run->graph);
  if (!tile->planes)
    return fail_memory(error);
  find_rects(tile->sweep, tile->rect, tile->slice, tile->planes);
  for (int plane = 0; plane < count; plane++) {
    const Plane *wanted = &tile->planes[plane];
    if (!rect_is_empty(wanted->rect) && !wanted->borrowed && !run_pass(tile, plane, error))
      return false;
  }
  return true;
}

void tile_release(Tile *tile) {
  for (int plane = 0; tile->planes && plane < graph_pass_count(tile->sweep->run->graph); plane++)
    if (!tile->planes[plane].borrowed)
      release(tile, &tile->planes[plane].storage);
  for (int i = 0; i < tile->sweep->target_count; i++)
    release(tile, &tile->samples[i]);
  free(tile->planes);
  tile->planes = NULL;
}
