// The native backend. One thread takes a band from its first pass to its compressed bytes, so the
// data stays in that thread's cache.
#include <string.h>

#include "cpu/pack.h"
#include "cpu/reduce.h"
#include "job/sweep.h"

static Source source_at(View view, int64_t x, int64_t y) {
  const Block *block = view.storage;
  return (Source){(const float *)block->buffer.data + (view.y + y) * block->stride + view.x + x,
                  block->stride};
}

// A kernel over a rectangle, in parts that threads can share.
typedef struct {
  const Tile *tile;
  const Pass *pass;
  const View *inputs;
  Rect rect;
  uint8_t *target;
  size_t pixel_bytes;
  ptrdiff_t target_stride; // In samples.
  size_t sample_bytes;
  Size part;
} Parts;

static bool run_part(void *context, int64_t item, int worker, Error *error) {
  (void)worker;
  (void)error;
  const Parts *parts = context;
  const Pass *pass = parts->pass;
  const int64_t across = divide_up(parts->rect.width, parts->part.width);
  const int64_t x = item % across * parts->part.width, y = item / across * parts->part.height;
  const Rect rect = {parts->rect.x + x, parts->rect.y + y,
                     smaller(parts->part.width, parts->rect.width - x),
                     smaller(parts->part.height, parts->rect.height - y)};
  Params params;
  place_params(pass, rect, parts->tile->slice, &params);
  Work work = {
      .params = params.bytes,
      .table = pass->table,
      .width = (int)rect.width,
      .height = (int)rect.height,
      .target = parts->target + (size_t)(y * parts->target_stride) * parts->sample_bytes +
                (size_t)x * parts->pixel_bytes,
      .target_stride = parts->target_stride,
  };
  const bool moves = !pass->kernel->anchored;
  for (int i = 0; i < pass->input_count; i++)
    work.sources[i] = source_at(parts->inputs[i], moves ? x : 0, moves ? y : 0);
  cpu_run(pass->kernel->cpu[parts->tile->sweep->run->device.vector], &work);
  return true;
}

static bool run_parts(Parts parts, Error *error) {
  const Sweep *sweep = parts.tile->sweep;
  const Rect rect = parts.rect;
  const bool large = rect.width * rect.height > 1 << 20;
  parts.part = large                 ? (Size){1024, 512}
               : sweep->tiling.split ? (Size){256, 64}
                                     : (Size){rect.width, rect.height};
  Task task = {.function = run_part,
               .context = &parts,
               .count = divide_up(rect.width, parts.part.width) *
                        divide_up(rect.height, parts.part.height)};
  return pool_run(sweep->engine->pool, &task, parts.tile->worker, error);
}

static bool compute(Tile *tile, const Pass *pass, const View *inputs, int depth, Plane *plane,
                    Error *error) {
  (void)depth;
  Block *block = plane->storage = store_take(&tile->sweep->engine->store, plane->rect.width,
                                             plane->rect.height, tile->worker, error);
  return block && run_parts((Parts){.tile = tile,
                                    .pass = pass,
                                    .inputs = inputs,
                                    .rect = plane->rect,
                                    .target = block->buffer.data,
                                    .target_stride = block->stride,
                                    .pixel_bytes = sizeof(float),
                                    .sample_bytes = sizeof(float)},
                            error);
}

bool compute_on_host(Tile *tile, const Pass *pass, Rect rect, float *pixels, Error *error) {
  return run_parts((Parts){.tile = tile,
                           .pass = pass,
                           .rect = rect,
                           .target = (uint8_t *)pixels,
                           .target_stride = rect.width,
                           .pixel_bytes = sizeof(float),
                           .sample_bytes = sizeof(float)},
                   error);
}

static void release(Engine *engine, void *storage) {
  store_give_back(&engine->store, storage);
}

static bool reduce(Tile *tile, View view, bool moments, Summary *summary, Error *error) {
  (void)error;
  static CpuKernel *const range_kernels[VECTOR_LEVELS] = CPU_LEVELS(reduce_range);
  static CpuKernel *const moment_kernels[VECTOR_LEVELS] = CPU_LEVELS(reduce_moments);
  const Vector vector = tile->sweep->run->device.vector;
  const Work work = {.sources = {source_at(view, 0, 0)},
                     .width = (int)tile->rect.width,
                     .height = (int)tile->rect.height,
                     .target = summary};
  cpu_run(range_kernels[vector], &work);
  if (moments)
    cpu_run(moment_kernels[vector], &work);
  return true;
}

static bool download(const Engine *engine, View view, Rect rect, float *to, int64_t stride,
                     Error *error) {
  (void)engine;
  (void)error;
  for (int64_t y = 0; y < rect.height; y++)
    memcpy(to + y * stride, source_at(view, 0, y).pixels, (size_t)rect.width * sizeof(float));
  return true;
}

static bool pack_target(Tile *tile, Band *band, const Target *target, Error *error) {
  static const Kernel kernel = {.cpu = CPU_LEVELS(pack), .params_size = sizeof(Pack)};
  const Layout *layout = &target->layout;
  Pack pack = {.channels = layout->channels, .depth = layout->depth};
  Views views;
  const Parts parts = {
      .tile = tile,
      .pass = &(Pass){.kernel = &kernel, .params = &pack, .input_count = layout->channels},
      .inputs = views.views,
      .rect = tile->rect,
      .target = band->host.data + sample_offset(band, target, tile->canvas_x, tile->canvas_y),
      .target_stride = layout->width * layout->channels,
      .pixel_bytes = (size_t)(layout->channels * layout->depth / 8),
      .sample_bytes = (size_t)(layout->depth / 8),
  };
  if (tile->slice < 0) {
    for (int64_t y = 0; y < tile->rect.height; y++)
      memset(parts.target + (size_t)y * layout_row_bytes(layout), 0,
             (size_t)tile->rect.width * parts.pixel_bytes);
    return true;
  }
  const bool good = tile_views(tile, target->image, &views, error) && run_parts(parts, error);
  views_release(tile, &views);
  return good;
}

static bool pack_tile(Tile *tile, Band *band, Error *error) {
  for (int i = 0; i < band->sweep->target_count; i++)
    if (!pack_target(tile, band, &band->sweep->targets[i], error))
      return false;
  return true;
}

static bool render_band(void *context, int64_t item, int worker, Error *error) {
  (void)item;
  Band *band = context;
  const Sweep *sweep = band->sweep;
  Tile tile = {.sweep = sweep, .worker = worker};
  const bool rendered =
      visit_tiles(band, &tile, sweep->measurement ? measure_tile : pack_tile, error);
  tile_release(&tile);
  Task encoding;
  return rendered && prepare_encoding(band, &encoding, error) &&
         pool_run(sweep->engine->pool, &encoding, worker, error);
}

static bool begin(Band *band, Tile *tile, Error *error) {
  (void)tile;
  const bool good = buffer_reserve(&band->host, band->sweep->row_bytes * (size_t)band->rows, error);
  band->samples = band->host.data;
  return good;
}

static bool launch(Band *band, Error *error) {
  (void)error;
  band->task = (Task){.function = render_band, .context = band, .count = 1};
  return true;
}

const Backend cpu_backend = {.compute = compute,
                             .release = release,
                             .reduce = reduce,
                             .download = download,
                             .begin = begin,
                             .launch = launch};
