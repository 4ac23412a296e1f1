// Runs stages on the CPU. Their buffers are Blocks.
#include <string.h>

#include "base/tiler.h"
#include "device/cpu/device.h"

#include "device/cpu/glsl.h"

// A fused stage runs all its instructions on one span of this many pixels at a time, so that its
// registers stay in the first-level cache.
enum { SPAN_PIXELS = 1024 };

static const Kernel pack_kernel = {KERNEL_OF(pack)};

// Returns the mode to restore afterwards.
static uint64_t begin_kernels(void) {
  vector_clear_upper_lanes();
  return float_mode_flush_denormals();
}

static void call_kernel(NativeKernel *kernel, const Work *work) {
  const uint64_t mode = begin_kernels();
  kernel(work);
  float_mode_restore(mode);
}

static Source source_at(View view, int64_t x, int64_t y) {
  const Block *block = view.buffer;
  return (Source){block_at(block, view.x + x, view.y + y), block->stride};
}

// ---- Kernels ----

static void run_kernel(const Launch *launch, Vector vector, Rect part, const Params *params) {
  const Stage *stage = launch->stage;
  const Block *target = launch->outputs[0];
  const int bits = stage->node->kernel->sample_bits;
  const int64_t first = (part.y - launch->rect.y) * target->stride + part.x - launch->rect.x;
  Work work = {.params = params->bytes,
               .table = stage->node->table,
               .width = (int)part.width,
               .height = (int)part.height,
               .target_stride = target->stride};
  for (int i = 0; i < stage->output_count; i++)
    work.targets[i] = ((const Block *)launch->outputs[i])->pixels +
                      first * (bits ? bits / 8 : (int)sizeof(float));
  for (int i = 0; i < stage->input_count; i++) {
    const Rect all = stage_footprint(stage, &stage->inputs[i], launch->rect);
    const Rect own = stage_footprint(stage, &stage->inputs[i], part);
    work.sources[i] = source_at(launch->inputs[i], own.x - all.x, own.y - all.y);
  }
  stage->node->kernel->native[vector](&work);
}

// ---- Passes ----

// The least work (cost times pixels) in one part of a pass. Less is not worth waking a thread for.
#define MIN_PART_WORK 6e4

// Fills in the margin that a pass will read, so that its kernel never wraps or clamps. No margin is
// wider than its map.
static void fill_margin(Block *map, Size margin, int wraps) {
  if (map->filled.width >= margin.width && map->filled.height >= margin.height &&
      map->filled_wraps == wraps)
    return;
  map->filled = margin;
  map->filled_wraps = wraps;
  const Size size = map->size;
  for (int64_t y = 0; y < size.height; y++) {
    float *row = block_at(map, 0, y);
    for (int64_t x = 0; x < margin.width; x++) {
      row[-1 - x] = row[wraps & 1 ? size.width - 1 - x : 0];
      row[size.width + x] = row[wraps & 1 ? x : size.width - 1];
    }
  }
  const size_t bytes = (size_t)(size.width + 2 * margin.width) * sizeof(float);
  for (int64_t y = 0; y < margin.height; y++) {
    memcpy(block_at(map, -margin.width, -1 - y),
           block_at(map, -margin.width, wraps & 2 ? size.height - 1 - y : 0), bytes);
    memcpy(block_at(map, -margin.width, size.height + y),
           block_at(map, -margin.width, wraps & 2 ? y : size.height - 1), bytes);
  }
}

static void prepare_maps(const Launch *launch) {
  const Stage *stage = launch->stage;
  for (int i = 0; i < stage->input_count; i++) {
    Block *map = launch->inputs[i].buffer;
    fill_margin(map, i < stage->node->kernel->far_inputs ? map->margin : (Size){1, 1},
                launch->wraps);
  }
  for (int i = 0; i < stage->output_count; i++)
    ((Block *)launch->outputs[i])->filled = (Size){0};
}

static Size whole_rows_part(const Launch *launch, int threads) {
  const Size size = rect_size(launch->rect);
  const double worthwhile = floor(size_area(size) * launch->stage->node->cost / MIN_PART_WORK);
  return (Size){size.width,
                divide_up(size.height, (int64_t)fmin(fmax(worthwhile, 1), 4 * threads))};
}

static void run_pass(const Launch *launch, Vector vector, Rect part, const Params *params) {
  const Stage *stage = launch->stage;
  Work work = {.params = params->bytes,
               .left = (int)part.x,
               .top = (int)part.y,
               .width = (int)part.width,
               .height = (int)part.height,
               .target_stride = ((const Block *)launch->outputs[0])->stride};
  for (int i = 0; i < stage->input_count; i++)
    work.sources[i] = source_at(launch->inputs[i], 0, 0);
  for (int i = 0; i < stage->output_count; i++)
    work.targets[i] = block_at(launch->outputs[i], 0, 0);
  stage->node->kernel->native[vector](&work);
}

// ---- Fused stages ----

// `span` is relative to the launch's rectangle.
static void quantize_span(const Launch *launch, Vector vector, const Instruction *instruction,
                          Rect span, Work *work) {
  const Layout *layout = &launch->stage->outputs[instruction->output].target->samples;
  const Block *samples = launch->outputs[instruction->output];
  const Pack pack = {layout->channels, layout->depth};
  work->params = &pack;
  work->targets[0] =
      samples->pixels + (span.y * samples->stride + span.x * layout->channels) * layout->depth / 8;
  work->target_stride = samples->stride;
  pack_kernel.native[vector](work);
}

static void run_span(const Launch *launch, Vector vector, Rect span, const Params *params) {
  const Stage *stage = launch->stage;
  _Alignas(64) float scratch[MAX_OUTPUTS][SPAN_PIXELS];
  Source registers[MAX_REGISTERS];
  for (int i = 0; i < stage->input_count; i++)
    registers[i] = source_at(launch->inputs[i], span.x, span.y);

  Work work = {.width = (int)span.width, .height = (int)span.height};
  for (int index = 0; index < stage->instruction_count; index++) {
    const Instruction *instruction = &stage->instructions[index];
    for (int i = 0; i < instruction->argument_count; i++)
      work.sources[i] = registers[instruction->arguments[i]];
    if (!instruction->node) {
      quantize_span(launch, vector, instruction, span, &work);
      continue;
    }
    Source result = {scratch[instruction->result - MAX_INPUTS],
                     round_up(span.width, VECTOR_FLOATS)};
    if (instruction->output != NONE)
      result = source_at((View){launch->outputs[instruction->output]}, span.x, span.y);
    registers[instruction->result] = result;
    work.params = params->bytes + instruction->params_offset;
    work.targets[0] = (float *)result.pixels;
    work.target_stride = result.stride;
    instruction->node->kernel->native[vector](&work);
  }
}

static void run_fused(const Launch *launch, Vector vector, Rect part, const Params *params) {
  const int64_t width = smaller(part.width, SPAN_PIXELS);
  const int64_t height = SPAN_PIXELS / round_up(width, VECTOR_FLOATS);
  for (int64_t y = 0; y < part.height; y += height)
    for (int64_t x = 0; x < part.width; x += width)
      run_span(launch, vector,
               (Rect){part.x - launch->rect.x + x, part.y - launch->rect.y + y,
                      smaller(width, part.width - x), smaller(height, part.height - y)},
               params);
}

// ---- Parts ----

#define LONG_STAGE_PIXELS 0x1p20

typedef struct {
  const Launch *launch;
  Vector vector;
  Tiler tiler;
} Parts;

static bool run_part(void *context, int64_t item, int worker, Error *error) {
  (void)error;
  const Parts *parts = context;
  // A run can stop between tiles, so only a stage of many pixels needs to stop between parts.
  const ProgressHook *hook = &parts->launch->progress;
  if (hook->tell && size_area(rect_size(parts->launch->rect)) > LONG_STAGE_PIXELS &&
      !progress_goes_on(hook, worker, (double)item / (double)tiler_count(&parts->tiler)))
    return true;
  const Rect part = tiler_piece(&parts->tiler, item);
  Params params;
  launch_params(parts->launch, part, &params);
  const uint64_t mode = begin_kernels();
  if (parts->launch->stage->kind == STAGE_FUSED)
    run_fused(parts->launch, parts->vector, part, &params);
  else if (node_kind(parts->launch->stage->node) == NODE_PASS)
    run_pass(parts->launch, parts->vector, part, &params);
  else
    run_kernel(parts->launch, parts->vector, part, &params);
  float_mode_restore(mode);
  return true;
}

bool cpu_run_stage(const Device *device, const Launch *launch, Error *error) {
  if (launch->stage->kind == STAGE_KERNEL && node_kind(launch->stage->node) == NODE_PASS)
    prepare_maps(launch);
  const Size part =
      launch->part.width > 0 ? launch->part : whole_rows_part(launch, pool_threads(device->pool));
  Parts parts = {launch, device->vector, {launch->rect, part}};
  Task task = {.function = run_part, .context = &parts, .count = tiler_count(&parts.tiler)};
  return pool_run(device->pool, &task, device->worker, error);
}

bool cpu_reduce(const Device *device, View from, Size size, bool moments, Summary *summary,
                Error *error) {
  (void)error;
  static const Kernel range_kernel = {KERNEL_OF(reduce_range)};
  static const Kernel moments_kernel = {KERNEL_OF(reduce_moments)};
  const Work work = {.sources = {source_at(from, 0, 0)},
                     .width = (int)size.width,
                     .height = (int)size.height,
                     .targets = {summary}};
  call_kernel(range_kernel.native[device->vector], &work);
  if (moments)
    call_kernel(moments_kernel.native[device->vector], &work);
  return true;
}

void cpu_quantize(Vector vector, const float *floats, ptrdiff_t stride, int count, int rows,
                  int depth, void *to) {
  call_kernel(pack_kernel.native[vector], &(Work){.params = &(Pack){.channels = 1, .depth = depth},
                                                  .sources = {{floats, stride}},
                                                  .width = count,
                                                  .height = rows,
                                                  .targets = {to},
                                                  .target_stride = count});
}
