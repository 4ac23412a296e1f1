// The heights of a sweep's strips and bands, and how many bands are under way at once.
#pragma once

#include "schedule/scheduler.h"

// OpenGL reads such a tile back in several bands.
bool spans_canvas_on_gpu(const Sweep *sweep, int64_t tile_width);

// A band's samples, and as much again for its encoded bytes.
int64_t band_bytes(const Sweep *sweep, int64_t height);

// A file's bytes depend on this, so it depends on no device or budget.
int64_t choose_strip_height(const Scheduler *scheduler, const Sweep *sweep);

// These two follow the choice of the tile, and keep within `room` bytes where they can. The second
// returns the bytes of the tiles and bands that are then under way.
void choose_bands(const Limits *limits, Sweep *sweep, int64_t room);
int64_t choose_ring(const Scheduler *scheduler, Sweep *sweep, int64_t tile_bytes, int64_t room);
