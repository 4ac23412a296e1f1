// The OpenGL backend. The engine's own thread queues passes and reads; the other threads encode
// bands straight from the pixel buffers.
#include "job/sweep.h"
#include "os/clock.h"

_Static_assert((int)MAX_SOURCES == (int)GL_SOURCES, "a pass binds each of its inputs");

static Texels texels_of_depth(int depth) {
  return depth == 8    ? TEXELS_U8
         : depth == 16 ? TEXELS_U16
         : depth == 32 ? TEXELS_F32
                       : TEXELS_PLANE;
}

static TextureView texture_view(View view) {
  return (TextureView){view.storage, view.x, view.y};
}

static bool upload(Tile *tile, const Pass *pass, Plane *plane, Error *error) {
  Buffer *staging = &tile->sweep->engine->staging;
  const Rect rect = plane->rect;
  if (!buffer_reserve(staging, (size_t)(rect.width * rect.height) * sizeof(float), error) ||
      !compute_on_host(tile, pass, rect, (float *)staging->data, error))
    return false;
  gl_upload(plane->storage, rect.width, rect.height, staging->data);
  return true;
}

// A whole pass is most of its run, so its own progress stands for that of its slice, or of them
// all.
static void advance(const Render *render, double fraction) {
  Run *run = render->context;
  const double before = run->progress;
  run->progress +=
      fraction * (render->pass->every_slice ? simulation_share(run)
                                            : (1 - before) / (double)run->graph->picture.slices);
  if (run->observer)
    run->observer->advanced(run);
  run->progress = before;
}

static bool delegate(Tile *tile, const Pass *pass, const View *inputs, const Plane *plane,
                     Error *error) {
  Render render = {.gl = tile->sweep->engine->gl,
                   .stage = tile->sweep->run->device.stage,
                   .pool = tile->sweep->engine->pool,
                   .pass = pass,
                   .rect = plane->rect,
                   .slice = tile->slice,
                   .target = plane->storage,
                   .advance = advance,
                   .context = tile->sweep->run};
  for (int i = 0; i < pass->input_count; i++)
    render.inputs[i] = texture_view(inputs[i]);
  return pass->kernel->render(&render, error);
}

static bool compute(Tile *tile, const Pass *pass, const View *inputs, int depth, Plane *plane,
                    Error *error) {
  Gl *gl = tile->sweep->engine->gl;
  const Kernel *kernel = pass->kernel;
  const Rect rect = plane->rect;
  Params params;
  place_params(pass, rect, tile->slice, &params);
  Draw draw = {
      .shader = kernel->shader,
      .defines = pass->defines,
      .stage = tile->sweep->run->device.stage,
      .params = params.bytes,
      .params_size = kernel->params_size,
      .stream = depth ? tile->stream : NULL,
      .width = (int)rect.width,
      .height = (int)rect.height,
  };
  if (!draw.stream) {
    const Texels texels = kernel->rgba ? TEXELS_VEC4 : texels_of_depth(depth);
    const Rect held = pass->every_slice ? atlas_rect(&tile->sweep->run->graph->picture) : rect;
    plane->storage = draw.target = gl_take_texture(gl, texels, held.width, held.height, error);
    if (!draw.target)
      return false;
  }
  if (kernel->render)
    return delegate(tile, pass, inputs, plane, error);
  if (!kernel->shader)
    return upload(tile, pass, plane, error);
  if (draw.stage == STAGE_COMPUTE && kernel->tuned) {
    draw.shader = kernel->tuned;
    kernel->groups(params.bytes, rect, draw.groups);
  }
  for (int i = 0; i < pass->input_count; i++)
    draw.sources[i] = texture_view(inputs[i]);
  return (!pass->table || (draw.table = gl_table(gl, pass->table, pass->table_entries, error))) &&
         gl_draw(gl, &draw, error);
}

static void release(Engine *engine, void *storage) {
  (void)engine;
  gl_give_back(storage);
}

static bool reduce(Tile *tile, View view, bool moments, Summary *summary, Error *error) {
  float results[2][4] = {0};
  for (int kind = 0; kind <= moments; kind++)
    if (!gl_reduce(tile->sweep->engine->gl, tile->sweep->run->device.stage, texture_view(view),
                   (int)tile->rect.width, (int)tile->rect.height, kind, results[kind], error))
      return false;
  summary_merge(summary, (Summary){.min = results[0][0],
                                   .max = results[0][1],
                                   .count = results[1][0],
                                   .mean = results[1][1],
                                   .squares = results[1][2]});
  return true;
}

static bool download(const Engine *engine, View view, Rect rect, float *to, int64_t stride,
                     Error *error) {
  return gl_download(engine->gl, texture_view(view), rect, to, stride, error);
}

// Makes the texture that holds the tile as a target's samples.
static bool make_samples(Tile *tile, const Target *target, void **samples, Error *error) {
  static const Kernel kernel = {.shader = "interleave.glsl", .params_size = sizeof(int)};
  const int first = target->image.planes[0];
  if (tile->slice >= 0 && tile->sweep->needs[first].depth) {
    *samples = tile->planes[first].storage;
    tile->planes[first].storage = NULL;
    return true;
  }
  int channels = tile->slice < 0 ? 0 : target->image.channels;
  const Pass pass = {.kernel = &kernel, .params = &channels, .input_count = channels};
  Plane plane = {.rect = {0, 0, tile->rect.width * target->image.channels, tile->rect.height}};
  Views views = {0};
  const bool good = (!channels || tile_views(tile, target->image, &views, error)) &&
                    compute(tile, &pass, views.views, target->layout.depth, &plane, error);
  views_release(tile, &views);
  *samples = plane.storage;
  return good;
}

static bool read_tile(Tile *tile, Band *band, Error *error) {
  Sweep *sweep = band->sweep;
  if (tile->stream)
    return true;
  const bool fresh = !tile->samples[0];
  for (int i = 0; fresh && i < sweep->target_count; i++)
    if (!make_samples(tile, &sweep->targets[i], &tile->samples[i], error))
      return false;
  const bool timed = sweep->run->mode == RUN_STAGES;
  if (timed && fresh) {
    if (!gl_finish(sweep->engine->gl, error))
      return false;
    sweep->run->readback_ms -= clock_ms();
    sweep->reading = true;
  }
  const int64_t top = larger(band->top, tile->canvas_y);
  const int64_t rows = smaller(band->top + band->rows, tile->canvas_y + tile->rect.height) - top;
  for (int i = 0; i < sweep->target_count; i++) {
    const Target *target = &sweep->targets[i];
    const int channels = target->image.channels;
    gl_read(&band->readback, tile->samples[i],
            (Rect){0, top - tile->canvas_y, tile->rect.width * channels, rows},
            sample_offset(band, target, tile->canvas_x, top), target->layout.width * channels);
  }
  tile->rows_read = (fresh ? 0 : tile->rows_read) + rows;
  if (timed && tile->rows_read == tile->rect.height) {
    if (!gl_finish(sweep->engine->gl, error))
      return false;
    sweep->run->readback_ms += clock_ms();
    sweep->reading = false;
  }
  return true;
}

static bool begin(Band *band, Tile *tile, Error *error) {
  const Sweep *sweep = band->sweep;
  if (sweep->measurement)
    return visit_tiles(band, tile, measure_tile, error);
  tile->stream = sweep->tiling.streams ? &band->readback : NULL;
  sweep->engine->bytes_read += (int64_t)sweep->row_bytes * band->rows;
  if (!gl_begin_readback(&band->readback, sweep->row_bytes * (size_t)band->rows, error) ||
      !visit_tiles(band, tile, read_tile, error))
    return false;
  gl_end_readback(&band->readback);
  return true;
}

static bool launch(Band *band, Error *error) {
  if (band->sweep->measurement)
    return true;
  const double start = clock_ms();
  band->samples = gl_await_readback(band->sweep->engine->gl, &band->readback, error);
  band->sweep->run->readback_ms += band->sweep->reading ? 0 : clock_ms() - start;
  return band->samples && prepare_encoding(band, &band->task, error);
}

// A band waits for its pixels only after the next is queued, so the bus is never idle.
const Backend gl_backend = {.compute = compute,
                            .release = release,
                            .reduce = reduce,
                            .download = download,
                            .begin = begin,
                            .launch = launch,
                            .lag = 1};
