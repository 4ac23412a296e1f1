// For algorithms with NEEDS_CPU, which work on their node's pixels in memory.
#pragma once

#include "device/cpu/store.h"
#include "device/workspace.h"

// One slice of an input or a result.
typedef struct {
  float *pixels; // NULL for a result that nothing reads.
  ptrdiff_t stride;
} HostPixels;

static inline HostPixels host_pixels(View view) {
  const Block *block = view.buffer;
  return block ? (HostPixels){block_at(block, view.x, view.y), block->stride} : (HostPixels){0};
}

static inline HostPixels host_input(const Workspace *space, int input, int64_t slice) {
  return host_pixels(workspace_input(space, input, slice));
}

static inline HostPixels host_result(const Workspace *space, int result, int64_t slice) {
  return host_pixels(workspace_result(space, result, slice));
}

static inline float *host_row(HostPixels picture, int64_t y) {
  return picture.pixels + y * picture.stride;
}

// Spreads `count` independent items over the threads, unless the workspace is over.
static inline void host_run(Workspace *space, TaskFunction *function, void *context,
                            int64_t count) {
  Task task = {.function = function, .context = context, .count = count};
  if (!workspace_is_over(space))
    space->failed = !pool_run(space->device->pool, &task, space->device->worker, space->error);
}
