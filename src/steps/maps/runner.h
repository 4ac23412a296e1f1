// Iterated nodes: global nodes whose algorithm is a series of passes over maps. A map is a grid of
// floats of any size, and a pass runs one kernel at each of its pixels. The
// algorithm is written once, and gives the same bits on the CPU and with OpenGL.
//
// After a failure, or once the result is no longer wanted, every call does nothing. So an algorithm
// reads straight down, and only its long loops look at `stopped`.
#pragma once

#include "device/cpu/work.h"
#include "plan/image.h"
#include "schedule/stage.h"

// Past its edges a map repeats if the picture does, and otherwise clamps. A zeroed one is empty.
typedef struct MapSlot *Map;

typedef struct {
  const Kernel *kernel;
  const void *params;
  Map sources[MAX_SOURCES];
  // Each gets a new map, and the one that it had is then freed. So it may be a source too.
  Map *targets[MAX_CHANNELS];
  Size size; // Of those. The default is that of the first source.
  // Where the runner `computes`: a .comp file in place of the kernel, and its work groups.
  const char *tuned;
  int groups[2];
  int turns; // How many passes of the kernel that stands for.
} MapPass;

typedef struct MapRunner MapRunner;

typedef struct {
  void (*run)(MapRunner *runner);
  bool reads_far; // Some of its kernels have `far_inputs`.
} MapAlgorithm;

enum { MAX_MAPS = 48 }; // At one time.

struct MapSlot {
  void *buffer; // The device's.
  Size size;
  bool in_use;
};

struct MapRunner {
  // For the algorithm.
  const void *params;      // The node's.
  const Summary *measured; // What its measurement found; may be NULL.
  Size size;
  int64_t slices;
  int wraps;     // As from wrapping_axes.
  bool computes; // It runs compute shaders.
  bool stopped;

  // For the devices.
  const struct MapDevice *device;
  void *context;
  const Launch *launch;
  Error *error;
  bool failed;

  double work_done, told_ms;
  struct MapSlot slots[MAX_MAPS];
};

static inline int map_pass_outputs(const MapPass *pass) {
  int count = 0;
  while (count < pass->kernel->outputs && pass->targets[count])
    count++;
  return count;
}

// ---- For an algorithm ----

Map map_load(MapRunner *runner, int input, int64_t slice);
void map_run(MapRunner *runner, MapPass pass);
void map_free(Map *map); // It becomes empty. What is left at the end is freed.
void map_free_all(Map *maps, int count);
void map_free_every(MapRunner *runner); // None of them may be used again.

// Storing a result of the node that nothing reads does nothing.
void map_store(MapRunner *runner, Map map, int result, int64_t slice);

// An offset along one axis at which the pixels from `first` on read what they would at `offset`,
// and which keeps them near the map. So does the next offset after it.
int map_fold_offset(int offset, int64_t first, int64_t count, int64_t side, bool wraps);

// ---- For a step ----

// The fields of its Kernel, apart from the name. Nothing but the CPU reads those parameters.
#define MAP_OPERATION(Params)                                                                      \
  .kind = NODE_GLOBAL, .params_size = sizeof(Params), .compute = maps_compute,                     \
  .render = maps_render, .suits_gl = maps_suit_gl

bool maps_compute(const struct GlobalWork *work, Error *error);
void maps_render(struct Workspace *space);
bool maps_suit_gl(const Node *node, const Limits *limits, int64_t slices);

// `node` has such an operation, and a MapAlgorithm as its data. Its cost is that of all its slices.
// `maps` is the most that it holds at once, in pictures. Gives its results as an image's channels.
Image add_map_node(Graph *graph, Node node, double maps, int results);
