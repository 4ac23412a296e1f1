// The workspace in which a node's algorithm runs. An algorithm runs passes over maps: a map is a
// grid of floats of any size on the device, and a pass runs one kernel at each of its pixels. An
// algorithm that uses only this header runs on every device, and gives the same bits on each.
//
// After a failure, or once the result is no longer wanted, every call does nothing. So an algorithm
// needs no checks between its calls, and only its long loops need to test `workspace_is_over`.
#pragma once

#include "device/device.h"

// Past its edges a map repeats if the picture does, and otherwise clamps. NULL is an empty map.
typedef struct MapSlot {
  void *buffer; // Allocated by the device.
  Size size;
  int channels;
  bool in_use; // False for a spare, which a later pass may reuse.
  struct MapSlot *next;
} * Map;

typedef struct Workspace {
  const Device *device;
  const Launch *launch;
  const Node *node;
  NodeResult *result;
  const Summary *measured; // What the node's measurement found; may be NULL.
  Size size;               // The node's size.
  int64_t slices;
  int wraps; // The axes that wrap, as wrapping_axes returns them.
  Error *error;
  bool failed;

  // Private.
  bool unwanted, counts_steps;
  double progress, queued_work, reported_ms;
  Arena arena;
  Map slots;
} Workspace;

// Runs the algorithm of the launch's node, and then frees its remaining maps and memory.
bool workspace_run(const Device *device, const Launch *launch, Error *error);

// A workspace that only draws (see gl/drawing.h) needs no node: set `device` and `error`, and zero
// the rest. This frees what it holds, and leaves it usable.
void workspace_free(Workspace *space);

static inline bool workspace_is_over(const Workspace *space) {
  return space->failed || space->unwanted;
}

// Like `fail`, unless there has been a failure already.
#define workspace_fail(space, ...)                                                                 \
  do {                                                                                             \
    if (!(space)->failed)                                                                          \
      error_set((space)->error, STATUS_FAILED, __VA_ARGS__);                                       \
    (space)->failed = true;                                                                        \
  } while (0)

// Zeroed memory, which lasts until the algorithm ends. Returns NULL on failure.
void *workspace_memory(Workspace *space, size_t count, size_t size);

// Takes ownership of a device buffer. The buffer is released when the algorithm ends, or at once if
// this call fails.
bool workspace_adopt(Workspace *space, void *buffer);

// Where one slice of an input or of a result lies. A result that no node reads has no buffer.
View workspace_input(const Workspace *space, int input, int64_t slice);
View workspace_result(const Workspace *space, int result, int64_t slice);

// Progress is normally the cost of the passes so far, divided by the node's cost. An algorithm
// whose cost is hard to estimate calls this after each of its steps.
void workspace_count_step(Workspace *space, int64_t done, int64_t step_count);

// ---- Maps ----

// Each function returns a new map. Only OpenGL supports maps of 4 channels.
Map map_load(Workspace *space, int input, int64_t slice);
Map map_load_atlas(Workspace *space, int input); // All its slices, laid out as graph/atlas.h says.
Map map_upload(Workspace *space, const float *values, Size size, int channels);
Map map_of_value(Workspace *space, Size size, float value);

// Copies a map to a slice of one of the node's results. Does nothing if no node reads that result.
void map_store(Workspace *space, Map map, int result, int64_t slice);

// Waits for the device, and copies all of the map to memory.
void map_read(Workspace *space, Map map, float *values);

// Each freed Map becomes NULL. An algorithm need not free the maps that it still holds at its end.
void map_free(Map *map);
void map_free_all(Map *maps, int count);
void map_free_every(Workspace *space); // No map from before this call may be used again.

// Freed maps are kept as spares for later passes. This gives their memory back.
void map_release_spares(Workspace *space);

// ---- Passes ----

typedef struct {
  const Kernel *kernel;
  const void *params;
  Map inputs[MAX_INPUTS];
  // Each output gets a new map, and its old map is then freed. So an output may be an input too.
  Map *outputs[MAX_CHANNELS];
  Size size;           // Of the outputs. The default is the size of the first input.
  bool periodic;       // The inputs repeat along both axes, whatever the picture does.
  const char *defines; // Macro definitions for the shader, as in Node.defines.
  double cost;         // Per pixel. The default is the kernel's cost.
  // For this many outputs, from the first, the kernel reads the old map only at the pixel that it
  // writes. A device that `map_updates_in_place` keeps those maps.
  int updates;
} MapPass;

static inline bool map_updates_in_place(const Workspace *space) {
  return !space->device->info;
}

// Uses the kernel's tuned shader if the device `computes`. The outputs have as many channels as the
// first input.
void map_run(Workspace *space, MapPass pass);

// Sums each of four maps of one size, and frees them. Returns the sums as a map of 4x1, which later
// passes can read without a wait. The order of the additions is the same on every device, so a loop
// that ends on these sums ends after the same iteration.
Map map_sums(Workspace *space, Map terms[MAX_CHANNELS]);

// For use in a kernel's `place` function. Replaces an offset along one axis by an equivalent one
// that keeps the reads of the `count` pixels from `first` within the map and its margin. The same
// holds for the result plus one.
int map_fold_offset(int offset, int64_t first, int64_t count, int64_t side, bool wraps);
