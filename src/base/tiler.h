// Cuts a rectangle into pieces, numbered row by row. It cuts bands into tiles, tiles into parts for
// threads, and a user's shader into draw calls.
#pragma once

#include "base/rect.h"

typedef struct {
  Rect rect;
  Size largest; // The largest size of a piece.
  Size cell;    // Pieces also end at each multiple of this size, unless it is zero.
} Tiler;

int64_t tiler_count(const Tiler *tiler);
Rect tiler_piece(const Tiler *tiler, int64_t index);
