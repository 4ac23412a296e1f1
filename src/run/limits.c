// The limits that the schedule gets for each device.
#include "device/cpu/work.h"
#include "run/internal.h"

// A library's host may limit what the words ask for.
static Machine within_limits(const Engine *engine, Machine machine) {
  if (machine.threads == AUTO || (engine->limits_threads && machine.threads > engine->processors))
    machine.threads = engine->processors;
  if (engine->limits_memory && machine.memory > engine->memory / 2)
    machine.memory = engine->memory / 2;
  return machine;
}

Limits engine_cpu_limits(const Engine *engine, const Machine *wanted) {
  const Machine limited = within_limits(engine, *wanted), *machine = &limited;
  const int64_t memory = engine->memory;
  const int64_t budget =
      machine->memory == AUTO ? smaller(DEFAULT_BUDGET, memory / 2) : machine->memory;
  return (Limits){.processor = ON_CPU,
                  .threads = (int)machine->threads,
                  .budget = budget,
                  .stretched_budget = machine->memory == AUTO ? larger(budget, memory / 4) : budget,
                  .memory = {[ON_CPU] = larger(budget, memory / 4 * 3)},
                  .budget_cap = engine->limits_memory ? memory / 2 : 0,
                  .max_side = MAX_BLOCK_SIDE,
                  .tile_width = 512,
                  .tile_pixels = 1 << 16, // A few such buffers fit a core's second-level cache.
                  .work_tile = machine->work_tile,
                  .keeping_cost = 5,
                  .fused_params_bytes = MAX_PARAMS_BYTES};
}

// If the driver does not report its memory, assume that it uses the host's.
void engine_add_gpu_limits(const Engine *engine, const Machine *wanted, DeviceChoice *device) {
  const Machine limited = within_limits(engine, *wanted), *machine = &limited;
  const GpuInfo *gpu = device->gpu;
  Limits *limits = &device->limits;
  limits->processor = ON_GPU;
  if (machine->memory == AUTO)
    limits->budget = larger(limits->budget, gpu->memory / 4);
  limits->memory[ON_GPU] =
      gpu->memory ? larger(limits->budget, gpu->memory / 4 * 3) : limits->memory[ON_CPU];
  if (machine->memory == AUTO)
    limits->stretched_budget = larger(limits->budget, limits->memory[ON_GPU] / 3);
  limits->max_side = limits->tile_width = gpu->max_side;
  // A million pixels are enough to hide llvmpipe's cost for each draw.
  limits->tile_pixels = gpu->software ? 1 << 20 : 1 << 26;
  // This is in CPU time. A GPU computes far faster than it allocates and copies, so it rarely gains
  // by keeping a picture. llvmpipe computes slowly, so it always gains.
  limits->keeping_cost = gpu->software ? 0 : 100;
  // Compile time grows faster than a program's parameters, and short programs are reused more
  // often.
  limits->fused_params_bytes = 1024;
  limits->streams = limits->compute && gpu->persistent_buffers;
  limits->storage_capacity = limits->compute ? gpu->storage_capacity : 0;
  // An explicit --stage asks for the best shaders, however small the job is.
  limits->jobs = machine->shader_kind == SHADER_AUTO
                     ? (double)(machine->jobs_before + 1 + machine->jobs_after)
                     : INFINITY;
}
