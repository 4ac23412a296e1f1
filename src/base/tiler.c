#include "base/tiler.h"

#include <assert.h>

// How one axis is cut. `first_run` is the length up to the first cell boundary.
typedef struct {
  int64_t start, length, largest, cell;
  int64_t first_run;
} Cuts;

static Cuts cut_axis(int64_t start, int64_t length, int64_t largest, int64_t cell) {
  if (cell == 0)
    return (Cuts){start, length, largest, length, length};
  return (Cuts){start, length, largest, cell, smaller(length, cell - modulo(start, cell))};
}

static Cuts columns_of(const Tiler *tiler) {
  return cut_axis(tiler->rect.x, tiler->rect.width, tiler->largest.width, tiler->cell.width);
}

static Cuts rows_of(const Tiler *tiler) {
  return cut_axis(tiler->rect.y, tiler->rect.height, tiler->largest.height, tiler->cell.height);
}

static int64_t count_pieces(Cuts cuts) {
  const int64_t rest = cuts.length - cuts.first_run;
  return divide_up(cuts.first_run, cuts.largest) +
         rest / cuts.cell * divide_up(cuts.cell, cuts.largest) +
         divide_up(rest % cuts.cell, cuts.largest);
}

// A piece's offset from the start of the axis. The index after the last gives the axis's length.
static int64_t piece_offset(Cuts cuts, int64_t index) {
  const int64_t in_first_run = divide_up(cuts.first_run, cuts.largest);
  if (index < in_first_run)
    return index * cuts.largest;
  const int64_t later = index - in_first_run, in_cell = divide_up(cuts.cell, cuts.largest);
  return smaller(cuts.length,
                 cuts.first_run + later / in_cell * cuts.cell + later % in_cell * cuts.largest);
}

int64_t tiler_count(const Tiler *tiler) {
  if (rect_is_empty(tiler->rect))
    return 0;
  return count_pieces(columns_of(tiler)) * count_pieces(rows_of(tiler));
}

Rect tiler_piece(const Tiler *tiler, int64_t index) {
  assert(index < tiler_count(tiler));
  const Cuts columns = columns_of(tiler), rows = rows_of(tiler);
  const int64_t column = index % count_pieces(columns), row = index / count_pieces(columns);
  const int64_t left = piece_offset(columns, column), top = piece_offset(rows, row);
  return (Rect){columns.start + left, rows.start + top, piece_offset(columns, column + 1) - left,
                piece_offset(rows, row + 1) - top};
}
