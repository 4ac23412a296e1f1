// The engine owns what is costly to make and outlives a job: the threads, the GPU with its
// programs, and the buffers. Call it from one thread.
#pragma once

#include "device/cpu/pool.h"
#include "device/gpu.h"
#include "schedule/schedule.h"

typedef struct Engine Engine;

typedef enum { BACKEND_AUTO, BACKEND_GPU, BACKEND_CPU } BackendChoice;

#define DEFAULT_BUDGET (1024 * MEGABYTE)

// The settings that decide how a job runs. None of them changes a pixel.
typedef struct {
  int backend;                                // BackendChoice
  int shader_kind;                            // ShaderKind
  int context;                                // ContextKind
  int vector;                                 // 0 for the best, else 1 + Vector
  int64_t device, threads, work_tile, memory; // Each may be AUTO.

  // No setting gives these.
  ReusePolicy reuse;
  int64_t jobs_before, jobs_after; // The counts of other jobs in the command.
} Machine;

// A Machine with every "auto" resolved.
typedef struct {
  const GpuInfo *gpu; // NULL on the CPU. The engine owns it.
  Vector vector;
  Limits limits;
} DeviceChoice;

// The engine uses at most this many threads and bytes, whatever a job's settings say; 0 means no
// limit. Returns NULL when out of memory.
Engine *engine_create(int64_t threads, int64_t memory, bool may_use_glfw);
void engine_destroy(Engine *engine); // Drain it first. NULL is allowed.

// The engine will call the function before it loads a GPU's driver.
void engine_call_before_driver(Engine *engine, void (*before_driver)(void));

// For an engine that runs beside a window. Call it before any job.
void engine_set_main_thread(Engine *engine, MainThread *main_thread);

// Closes the GPU if it was reset, so that the next job opens it again. Drain the engine first.
void engine_recover(Engine *engine);

// Resolves the settings, and opens a GPU if they need one. Here "auto" means a hardware GPU if
// there is one. An earlier DeviceChoice becomes invalid when the thread count, the context or the
// device changes.
bool engine_choose(Engine *engine, const Machine *machine, DeviceChoice *device, Error *error);

Limits engine_cpu_limits(const Engine *engine, const Machine *wanted);

// Run a task on the engine's threads, beside the runs. If there are none yet, that many are
// started. Every task that was submitted must be awaited.
bool engine_submit(Engine *engine, int threads, Task *task, Error *error);
bool engine_await(Engine *engine, Task *task, Error *error);

// Waits until every started run has ended.
void engine_drain(Engine *engine);

// Giving --stage, --context or --device implies the GPU.
static inline bool machine_names_gpu(const Machine *machine) {
  return machine->shader_kind != SHADER_AUTO || machine->context != CONTEXT_AUTO ||
         machine->device != AUTO;
}
