// What one tile of a sweep takes, found by walking its stages as a run would.
#pragma once

#include "schedule/stage.h"

typedef struct {
  int64_t bytes;      // The most that its buffers take at once.
  int64_t kept_bytes; // Of the pictures that the sweep fills by copying, beside those.
  Size sides;         // The longest of any buffer.
  double cost;        // For each pixel of the tile.
} Demand;

// `rects` is scratch memory, with room for a rectangle for each stage.
Demand tile_demand(const Schedule *schedule, const Sweep *sweep, Size tile, Rect *rects);

// The peak bytes of the sweep's gathers and of the stages that feed them, whatever the tile.
int64_t gather_bytes(const Schedule *schedule, const Sweep *sweep, Rect *rects);

// For the tile that was chosen: sets the bytes of each stage, and which pictures are adopted.
void record_demand(Schedule *schedule, Sweep *sweep, Rect *rects);

// Whether the sweep has a gather or a global node.
bool sweep_has_whole_stage(const Sweep *sweep);

double stage_pixel_cost(const Stage *stage); // As a node's.
