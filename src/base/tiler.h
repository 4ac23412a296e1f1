// Cuts a rectangle into pieces, numbered row by row. Bands are cut into tiles this way, tiles into
// the parts that threads share, and a user's shader into draws.
#pragma once

#include "base/rect.h"

typedef struct {
  Rect rect;
  Size largest; // Of a piece.
  Size cell;    // No piece crosses a multiple of this; zero when there are no such lines.
} Tiler;

int64_t tiler_count(const Tiler *tiler);
Rect tiler_piece(const Tiler *tiler, int64_t index);
