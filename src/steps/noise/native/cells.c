// The native version of shaders/noise/cells.glsl. Pixels that follow each other in one lattice cell
// share a window of points, so each point is looked up once for such a run.
#include "base/rect.h"
#include "steps/noise/native/folds.h"

#include "noise/lib/cells.glsl"

// A run's loops go on to a whole number of vectors. The next run overwrites the extra pixels.
enum { VECTOR = 8, PADDED = BLOCK + VECTOR };

typedef struct {
  Places places[3];
  float fractions[3][PADDED];
  uint hashes[MAX_SITES];
  Apart jitters[MAX_SITES]; // The window, row by row and layer by layer.
  float least[PADDED], own[3][PADDED], over[PADDED], under[PADDED];
  int nearest[PADDED];
} Scratch;

FORMULA void locate_block(Style style, const Work from, int left, int y, int count,
                          Scratch *scratch) {
  const CellFields p = *(const CellFields *)from.params;
  const Axis axes[] = {p.lattice.x, p.lattice.y, p.lattice.z};
  const uint row = pixel_number(p.rows, y);
  UNROLLED
  for (int axis = 0; axis < 2 + style.volume; axis++) {
    INDEPENDENT
    for (int x = 0; x < count; x++) {
      const uint number = axis == 0   ? pixel_number(p.columns, left + x)
                          : axis == 1 ? row
                                      : (uint)p.slices.first;
      const Place place = locate_pixel(style.warped, axes[axis], number,
                                       style.warped ? source(axis, left + x, y) : 0);
      set_place(&scratch->places[axis], x, place);
      scratch->fractions[axis][x] = place.fraction;
    }
  }
}

// A step of 2^32 cells from one pixel to the next would exceed MAX_CELLS, so the low words decide.
FORMULA int end_of_run(const Scratch *scratch, int first, int count) {
  const Places *places = scratch->places;
  int end = first + 1;
  while (end < count && places[0].cell[end] == places[0].cell[first] &&
         places[1].cell[end] == places[1].cell[first] &&
         places[2].cell[end] == places[2].cell[first])
    end++;
  return end;
}

// Looks up the window of the pixel x.
FORMULA void load_window(Style style, const Work *work, int x, Scratch *scratch) {
  const Lattice *lattice = &((const CellFields *)work->params)->lattice;
  const Axis *axes[] = {&lattice->x, &lattice->y, &lattice->z};
  uint lines[3][MAX_WINDOW] = {0};
  for (int axis = 0; axis < 2 + style.volume; axis++) {
    Place place = place_at(&scratch->places[axis], x);
    for (int i = 0; i < style.columns; i++, place = next_cell(*axes[axis], place))
      lines[axis][i] = line_hash(*axes[axis], place);
  }
  int n = 0;
  for (int layer = 0; layer < style.layers; layer++)
    for (int row = 0; row < style.columns; row++)
      for (int column = 0; column < style.columns; column++, n++) {
        scratch->hashes[n] = lines[0][column] ^ lines[1][row] ^ lines[2][layer];
        const vec4 point = white_entry(work->table, scratch->hashes[n]);
        scratch->jitters[n] = (Apart){point.x, point.y, point.z};
      }
}

// From a point in that line of the window to the pixel x. A line is one row of one layer.
FORMULA Apart apart_at(Style style, const Scratch *scratch, const Apart *jitters, int line,
                       int column, int x) {
  const CellPoint point = {jitters[column], 0, column, line % style.columns, line / style.columns};
  const float(*fractions)[PADDED] = scratch->fractions;
  return apart_from(style, point, (Apart){fractions[0][x], fractions[1][x], fractions[2][x]});
}

FORMULA void find_nearest(Style style, int first, int end, Scratch *scratch) {
  for (int x = first; x < end; x += VECTOR)
    for (int i = 0; i < VECTOR; i++)
      scratch->least[x + i] = 1e9f;
  for (int line = 0; line < style.columns * style.layers; line++) {
    const Apart *jitters = scratch->jitters + line * style.columns;
    for (int left = first; left < end; left += VECTOR) {
      INDEPENDENT
#pragma GCC unroll 1
      for (int x = left, i = 0; i < VECTOR; i++, x++) {
        float least = scratch->least[x];
        int nearest = scratch->nearest[x];
        UNROLLED
        for (int column = 0; column < style.columns; column++) {
          const float gauge = cell_gauge(style, apart_at(style, scratch, jitters, line, column, x));
          nearest = gauge < least ? line * style.columns + column : nearest;
          least = min(least, gauge);
        }
        scratch->least[x] = least;
        scratch->nearest[x] = nearest;
      }
    }
  }
}

FORMULA void find_border(Style style, int first, int end, Scratch *scratch) {
  for (int x = first; x < end; x += VECTOR)
    for (int i = 0; i < VECTOR; i++) {
      scratch->over[x + i] = farthest_border().over;
      scratch->under[x + i] = farthest_border().under;
    }
  for (int line = 0; line < style.columns * style.layers; line++) {
    const Apart *jitters = scratch->jitters + line * style.columns;
    for (int left = first; left < end; left += VECTOR) {
      INDEPENDENT
#pragma GCC unroll 1
      for (int x = left, i = 0; i < VECTOR; i++, x++) {
        const Apart own = {scratch->own[0][x], scratch->own[1][x], scratch->own[2][x]};
        BorderGap gap = {scratch->over[x], scratch->under[x]};
        UNROLLED
        for (int column = 0; column < style.columns; column++)
          gap = nearer_border(style, gap, own, scratch->least[x],
                              apart_at(style, scratch, jitters, line, column, x));
        scratch->over[x] = gap.over;
        scratch->under[x] = gap.under;
      }
    }
  }
}

static float cell_constant(const Work *work, const Scratch *scratch, int field, int x) {
  const CellFields *p = work->params;
  const int n = scratch->nearest[x], side = p->style.columns;
  if (field == CELL_X)
    return point_position(p->lattice.x, place_at(&scratch->places[0], x), n % side,
                          scratch->jitters[n].x, p->shift_x, p->per_cells_x);
  if (field == CELL_Y)
    return point_position(p->lattice.y, place_at(&scratch->places[1], x), n / side % side,
                          scratch->jitters[n].y, p->shift_y, p->per_cells_y);
  return white_value(work->table, scratch->hashes[n]);
}

static bool is_constant_in_cell(int field) {
  return field == CELL_ID || field == CELL_X || field == CELL_Y;
}

static void store_constants(const Work *work, const Scratch *scratch, int field, int first, int end,
                            float *results) {
  float value = 0;
  for (int x = first; x < end; results[x++] = value)
    if (x == first || scratch->nearest[x] != scratch->nearest[x - 1])
      value = cell_constant(work, scratch, field, x);
}

static void store_distances(const Scratch *scratch, int field, int count, float *results) {
  if (field == CELL_BORDER) {
    INDEPENDENT
    for (int x = 0; x < count; x++)
      results[x] = border_distance((BorderGap){scratch->over[x], scratch->under[x]});
  } else {
    INDEPENDENT
    for (int x = 0; x < count; x++)
      results[x] = place_in_cell(scratch->own[field - CELL_U][x]);
  }
}

FORMULA void measure_run(Style style, const Work *work, int first, int end, Scratch *scratch) {
  const CellFields *p = work->params;
  load_window(style, work, first, scratch);
  find_nearest(style, first, end, scratch);
  for (int x = first; x < end; x++) {
    const int line = scratch->nearest[x] / style.columns, start = line * style.columns;
    const Apart own =
        apart_at(style, scratch, scratch->jitters + start, line, scratch->nearest[x] - start, x);
    scratch->own[0][x] = own.x;
    scratch->own[1][x] = own.y;
    scratch->own[2][x] = own.z;
  }
  if (style.kind == KIND_EUCLIDEAN && output_field(p->fields, 0) == CELL_BORDER)
    find_border(style, first, end, scratch);
}

FORMULA void render(Style style, const Work *work, Scratch *scratch) {
  const CellFields *p = work->params;
  for (int y = 0; y < work->height; y++)
    for (int left = 0; left < work->width; left += BLOCK) {
      const int count = (int)smaller(BLOCK, work->width - left);
      locate_block(style, *work, left, y, count, scratch);
      for (int first = 0, end; first < count; first = end) {
        end = end_of_run(scratch, first, count);
        measure_run(style, work, first, end, scratch);
        for (int i = 0; i < p->field_count; i++)
          if (is_constant_in_cell(output_field(p->fields, i)))
            store_constants(work, scratch, output_field(p->fields, i), first, end,
                            target_row(work, i, y) + left);
      }
      for (int i = 0; i < p->field_count; i++)
        if (!is_constant_in_cell(output_field(p->fields, i)))
          store_distances(scratch, output_field(p->fields, i), count,
                          target_row(work, i, y) + left);
    }
}

// Each by_ function turns fields of the style into compile-time constants, so that the loops over
// pixels have no branches.
FORMULA void by_window(Style style, const Work *work, Scratch *scratch) {
  style.columns == 4 ? WITH(columns, 4, render) : WITH(columns, MAX_WINDOW, render);
}

FORMULA void by_volume(Style style, const Work *work, Scratch *scratch) {
  style.volume ? WITH(volume, 1, by_window) : (style.layers = 1, WITH(volume, 0, by_window));
}

FORMULA void by_kind(Style style, const Work *work, Scratch *scratch) {
  style.kind == KIND_EUCLIDEAN   ? WITH(kind, KIND_EUCLIDEAN, by_volume)
  : style.kind == KIND_MANHATTAN ? WITH(kind, KIND_MANHATTAN, by_volume)
                                 : WITH(kind, KIND_CHEBYSHEV, by_volume);
}

NATIVE_KERNEL(cells) {
  Scratch scratch = {0};
  by_kind(((const CellFields *)work->params)->style, work, &scratch);
}
