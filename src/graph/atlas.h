// An atlas lays out a volume's slices as one image: row by row, in a grid that is nearly square.
#pragma once

#include <math.h>

#include "base/rect.h"

static inline int64_t atlas_columns(int64_t slices) {
  return (int64_t)ceil(sqrt((double)slices));
}

static inline Size atlas_size(Size cell, int64_t slices) {
  const int64_t columns = atlas_columns(slices);
  return (Size){cell.width * columns, cell.height * divide_up(slices, columns)};
}

static inline Rect atlas_cell(Size cell, int64_t slices, int64_t slice) {
  const int64_t columns = atlas_columns(slices);
  return (Rect){slice % columns * cell.width, slice / columns * cell.height, cell.width,
                cell.height};
}
