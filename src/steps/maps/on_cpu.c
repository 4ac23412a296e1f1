// Maps on the CPU. Each has a margin, which is filled in before a pass reads it, so kernels never
// wrap or clamp. Threads share a pass in parts.
#include <stdlib.h>
#include <string.h>

#include "base/tiler.h"
#include "device/cpu/stage.h"
#include "steps/maps/device.h"

enum {
  LINE_FLOATS = 16, // In a cache line.
  // A part of a pass that reads far. What it reads at all its offsets fits a core's own cache.
  FAR_WIDTH = 256,
  FAR_HEIGHT = 32,
};

// A part takes at least this, as a node's cost times its pixels, which is worth waking a thread
// for.
#define LEAST_PART_WORK 6e4

typedef struct {
  Block block; // Its pixels start within its memory, past the margin.
  Size margin;
  Size filled; // How much of that holds what it should.
} CpuMap;

static Block *block_of(Map map) {
  return &((CpuMap *)map->buffer)->block;
}

static void *take(MapRunner *runner, Size size) {
  CpuMap *map = calloc(1, sizeof *map);
  if (!map) {
    (void)fail_memory(runner->error);
    return NULL;
  }
  map->margin = maps_algorithm(runner)->reads_far
                    ? (Size){smaller(size.width, FAR_WIDTH), smaller(size.height, FAR_HEIGHT)}
                    : (Size){1, 1};
  // Rows start on cache lines, and an odd count of those spreads a column over the cache's sets.
  const int64_t left = round_up(map->margin.width, LINE_FLOATS);
  const int64_t stride =
      (divide_up(left + size.width + map->margin.width, LINE_FLOATS) | 1) * LINE_FLOATS;
  const int64_t floats = stride * (size.height + 2 * map->margin.height);
  if (!memory_reserve(&map->block.memory, (size_t)floats * sizeof(float), runner->error)) {
    free(map);
    return NULL;
  }
  map->block.stride = stride;
  map->block.pixels =
      map->block.memory.data + (size_t)(map->margin.height * stride + left) * sizeof(float);
  return map;
}

static void give_back(void *buffer) {
  CpuMap *map = buffer;
  memory_free(&map->block.memory);
  free(map);
}

// No margin is wider than its map.
static void fill_margins(Map map, bool far, int wraps) {
  CpuMap *own = map->buffer;
  const Block *block = &own->block;
  const Size margin = far ? own->margin : (Size){1, 1}, size = map->size;
  if (own->filled.width >= margin.width && own->filled.height >= margin.height)
    return;
  own->filled = margin;
  for (int64_t y = 0; y < size.height; y++) {
    float *row = block_at(block, 0, y);
    for (int64_t x = 0; x < margin.width; x++) {
      row[-1 - x] = row[wraps & 1 ? size.width - 1 - x : 0];
      row[size.width + x] = row[wraps & 1 ? x : size.width - 1];
    }
  }
  const size_t bytes = (size_t)(size.width + 2 * margin.width) * sizeof(float);
  for (int64_t y = 0; y < margin.height; y++) {
    memcpy(block_at(block, -margin.width, -1 - y),
           block_at(block, -margin.width, wraps & 2 ? size.height - 1 - y : 0), bytes);
    memcpy(block_at(block, -margin.width, size.height + y),
           block_at(block, -margin.width, wraps & 2 ? y : size.height - 1), bytes);
  }
}

static void load(MapRunner *runner, View from, Map to) {
  (void)runner;
  cpu_copy(from, (View){block_of(to)}, to->size);
  ((CpuMap *)to->buffer)->filled = (Size){0};
}

static void store(MapRunner *runner, Map from, View to) {
  (void)runner;
  cpu_copy((View){block_of(from)}, to, from->size);
}

typedef struct {
  const MapRunner *runner;
  const MapPass *pass;
  const Map *targets;
  Tiler tiler;
} Parts;

static bool run_part(void *context, int64_t item, int worker, Error *error) {
  (void)worker;
  (void)error;
  const Parts *parts = context;
  const MapPass *pass = parts->pass;
  const CpuThread *thread = parts->runner->context;
  const Rect part = tiler_piece(&parts->tiler, item);
  Params params;
  map_pass_params(parts->runner, pass, part, &params);
  Work work = {.params = params.bytes,
               .left = (int)part.x,
               .top = (int)part.y,
               .width = (int)part.width,
               .height = (int)part.height,
               .target_stride = block_of(parts->targets[0])->stride};
  for (int i = 0; i < map_pass_outputs(pass); i++)
    work.targets[i] = block_at(block_of(parts->targets[i]), 0, 0);
  for (int i = 0; i < MAX_SOURCES && pass->sources[i]; i++) {
    const Block *block = block_of(pass->sources[i]);
    work.sources[i] = (Source){block_at(block, 0, 0), block->stride};
  }
  cpu_call_kernel(pass->kernel->native[thread->vector], &work);
  return true;
}

static Size part_size(const MapPass *pass, int threads) {
  if (pass->kernel->far_inputs)
    return (Size){FAR_WIDTH, FAR_HEIGHT};
  const Size size = pass->size;
  const double worthwhile = floor(size_area(size) * pass->kernel->cost / LEAST_PART_WORK);
  return (Size){size.width,
                divide_up(size.height, (int64_t)fmin(fmax(worthwhile, 1), 4 * threads))};
}

static bool run(MapRunner *runner, const MapPass *pass, const Map *targets) {
  const CpuThread *thread = runner->context;
  Parts parts = {
      runner, pass, targets, {size_rect(pass->size), part_size(pass, pool_threads(thread->pool))}};
  Task task = {.function = run_part, .context = &parts, .count = tiler_count(&parts.tiler)};
  for (int i = 0; i < MAX_SOURCES && pass->sources[i]; i++)
    fill_margins(pass->sources[i], i < pass->kernel->far_inputs, runner->wraps);
  for (int i = 0; i < map_pass_outputs(pass); i++)
    ((CpuMap *)targets[i]->buffer)->filled = (Size){0};
  return pool_run(thread->pool, &task, thread->worker, runner->error);
}

bool maps_compute(const GlobalWork *work, Error *error) {
  static const MapDevice device = {take, give_back, load, store, run};
  CpuThread thread = work->thread;
  return maps_run_algorithm(
      &(MapRunner){.device = &device, .context = &thread, .launch = work->launch, .error = error});
}
