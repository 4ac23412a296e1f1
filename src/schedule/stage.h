// The rectangles and parameters of stages. The schedule sizes its tiles by the same functions that
// a run then uses.
#pragma once

#include "io/raster.h"
#include "schedule/schedule.h"

// Sets the rectangle that each of the sweep's stages covers for a tile. Some may be empty.
void stage_rects(const Schedule *schedule, const Sweep *sweep, Rect tile, Rect *rects);

// What the stage reads of an input in order to cover `rect`.
Rect stage_footprint(const Stage *stage, const StageInput *input, Rect rect);

// The size of the buffer that holds `rect` of a node; for a global node, of every slice.
Size stage_buffer_size(const Picture *picture, const Stage *stage, Rect rect);

// Moves `read` by whole periods of a seamless node, to where a buffer that holds `held` has all of
// it. False when there is no such place, and the stage needs a copy with its margins filled in.
bool find_in_buffer(const Picture *picture, const Node *node, Rect held, Rect *read);

// What a run has found out about one node.
typedef struct {
  bool measured;
  Summary summaries[MAX_CHANNELS]; // Of a reduction.
  Raster table;                    // An array that `render` leaves beside its picture.
  uint64_t program_key;            // For `render` to find a program again.
} NodeResult;

// A pixel of a processor's own kind of buffer.
typedef struct {
  void *buffer;
  int64_t x, y;
} View;

// A stage and its buffers: all that a backend is given. Everything is borrowed.
typedef struct {
  const Stage *stage;
  Rect rect;
  int64_t slice;
  NodeResult *results;        // By the index of a node.
  View inputs[MAX_INPUTS];    // At the first pixel of each footprint, within its reach.
  void *outputs[MAX_OUTPUTS]; // Their first pixel is the rectangle's.
} Launch;

typedef struct {
  _Alignas(16) uint8_t bytes[MAX_PARAMS_BYTES];
} Params;

// Gives the stage's parameters, adapted to `rect`, which is all or part of the launch's.
void launch_params(const Launch *launch, Rect rect, Params *params);
