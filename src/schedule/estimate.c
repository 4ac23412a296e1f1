#include "schedule/estimate.h"

// In nanoseconds on one core, per byte of samples.
#define ENCODING_COST 1.5
#define WRITING_COST 0.3

// N threads do the work of N^0.75 cores, so 16 count as 8. Threads share caches and memory, and
// often two share a core.
#define THREAD_SCALING 0.75

// These describe a desktop card, which is between a laptop's and a data centre's in speed.
#define GPU_CORES 200.0
#define BUS_BYTES_PER_MS 1e7
#define GPU_STAGE_MS 0.02
#define GPU_SWEEP_MS 0.15 // The wait for a sweep's result.

int64_t sweep_repeats(const Schedule *schedule, const Sweep *sweep, int64_t sections) {
  if (sweep->target_count == 0)
    return 1;
  const bool apart = sweep->targets[0].output->arrangement == SLICES_APART;
  return sections * (apart ? schedule->graph->picture.slices : 1);
}

static Estimate estimate_sweep(const Sweep *sweep, double cores) {
  double cost = sweep->cost, host_cost = 0, bus_bytes = 0;
  for (const Target *target = sweep->targets; target < sweep->targets + sweep->target_count;
       target++) {
    const Format *format = target->output->encoding.format;
    const double bytes = (double)layout_row_bytes(&target->file) * (double)target->file.height;
    if (format->coded_row_bytes)
      cost += bytes * ENCODING_COST;
    else
      host_cost += bytes * (format->encode ? ENCODING_COST : WRITING_COST);
    bus_bytes += format->coded_row_bytes ? bytes / 4 : bytes;
  }
  for (const Stage *stage = sweep->stages; stage < sweep->stages + sweep->stage_count; stage++)
    if (stage->kind == STAGE_KERNEL && !node_runs_on_gpu(stage->node))
      bus_bytes += canvas_area(&sweep->canvas) * sizeof(float);
  return (Estimate){.cpu_ms = (cost + host_cost) / cores * 1e-6,
                    .gpu_ms = (cost / GPU_CORES + host_cost / cores) * 1e-6 +
                              bus_bytes / BUS_BYTES_PER_MS + sweep->stage_count * GPU_STAGE_MS +
                              GPU_SWEEP_MS};
}

Estimate schedule_estimate(const Schedule *schedule, int64_t sections) {
  const double cores = pow(schedule->limits.threads, THREAD_SCALING);
  Estimate sum = {0};
  for (const Sweep *sweep = schedule->sweeps; sweep < schedule->sweeps + schedule->sweep_count;
       sweep++) {
    const Estimate once = estimate_sweep(sweep, cores);
    const double repeats = (double)sweep_repeats(schedule, sweep, sections);
    sum.cpu_ms += once.cpu_ms * repeats;
    sum.gpu_ms += once.gpu_ms * repeats;
  }
  return sum;
}
