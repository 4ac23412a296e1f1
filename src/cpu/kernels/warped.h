// One row of one lattice of warped noise. Neighbouring pixels mostly still land in the same cell,
// so the row is cut into runs that do. A run looks its lattice points up once, and needs no
// gathers.
#pragma once

#include "base/rect.h"
#include "cpu/kernels/folds.h"

enum { AXES = 3, SHORTEST_MEAN_RUN = 3 }; // With shorter runs, each pixel looks up its own points.

// Stands before a loop over lanes, which the compiler would else unroll and then fail to vectorise.
#define AS_VECTOR                                                                                  \
  INDEPENDENT                                                                                      \
  _Pragma("GCC unroll 1")

// Some pixels of a row: their places along x before the warp, and their values of its fields.
typedef struct {
  _Alignas(32) uint cell[BLOCK], high[BLOCK];
  float fraction[BLOCK], fields[AXES][BLOCK];
} Origins;

// A run is at most LANES pixels of one cell.
typedef struct {
  Origins first_pixels;
  int starts[BLOCK], count;
} Runs;

typedef struct {
  const Axis *axes[AXES];
  Place shared[AXES]; // Along y and z, before the warp.
  Origins pixels;
  // After the warp. The cells are not wrapped, and only serve to tell runs apart.
  _Alignas(32) uint cells[AXES][BLOCK + LANES];
  float fractions[AXES][BLOCK + LANES];
  uint8_t ends_cell[BLOCK + LANES]; // Whether the next pixel is in another.
  Runs runs;
} WarpedRow;

// Of the lattice lines around each of some pixels.
typedef struct {
  _Alignas(32) uint lines[AXES][MAX_WINDOW][BLOCK];
} Hashes;

// One point of the window, for each of some pixels that lie side by side.
typedef struct {
  _Alignas(32) float x[LANES], y[LANES], z[LANES], w[LANES];
} LanePoints;

// ---- Runs ----

FORMULA Place unwarped_place(const WarpedRow *row, const Origins *origins, int axis, int index) {
  if (axis > 0)
    return row->shared[axis];
  return (Place){origins->cell[index], origins->high[index], origins->fraction[index]};
}

static void start_warped_block(WarpedRow *row, const Lattice *lattice, Span columns, int first) {
  *row = (WarpedRow){.axes = {&lattice->x, &lattice->y, &lattice->z}};
  const Axis axis = lattice->x;
  INDEPENDENT
  for (int x = 0; x < BLOCK; x++) {
    const Place place = place_of(axis, pixel_number(columns, first + x));
    row->pixels.cell[x] = place.cell;
    row->pixels.high[x] = place.high;
    row->pixels.fraction[x] = place.fraction;
  }
}

FORMULA void warp_along(WarpedRow *row, int axis, const Work *work, Rect rect) {
  const Source field = work->sources[axis];
  memcpy(row->pixels.fields[axis], field.pixels + rect.y * field.stride + rect.x,
         (size_t)rect.width * sizeof(float));
  const Axis endless = {.warp = row->axes[axis]->warp};
  INDEPENDENT
  for (int x = 0; x < BLOCK; x++) {
    const Place place = warp_place(endless, unwarped_place(row, &row->pixels, axis, x),
                                   row->pixels.fields[axis][x]);
    row->cells[axis][x] = place.cell;
    row->fractions[axis][x] = place.fraction;
  }
}

// Returns how often the cell changes along the row.
static int warp_row(WarpedRow *row, const Work *work, Rect rect) {
  const Sites *noise = work->params;
  row->shared[1] = place_of(*row->axes[1], pixel_number(noise->rows, (int)rect.y));
  warp_along(row, 0, work, rect);
  warp_along(row, 1, work, rect);
  if (noise->style.volume) {
    row->shared[2] = place_of(*row->axes[2], pixel_number(noise->slices, 0));
    warp_along(row, 2, work, rect);
  }
  uint8_t changes = 0;
  INDEPENDENT
  for (int x = 0; x < BLOCK; x++) {
    uint change = 0;
    for (int axis = 0; axis < AXES; axis++)
      change |= row->cells[axis][x] ^ row->cells[axis][x + 1];
    row->ends_cell[x] = change != 0;
    changes += row->ends_cell[x];
  }
  return changes;
}

FORMULA int run_length(const WarpedRow *row, int start) {
  uint64_t ends;
  _Static_assert(sizeof ends == LANES && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
                 "a byte a lane");
  memcpy(&ends, row->ends_cell + start, sizeof ends);
  return __builtin_ctzll(ends | UINT64_C(1) << 56) / 8 + 1;
}

static void find_runs(WarpedRow *row, int width) {
  Runs *runs = &row->runs;
  int count = 0;
  for (int x = 0; x < width; x += run_length(row, x), count++) {
    runs->starts[count] = x;
    runs->first_pixels.cell[count] = row->pixels.cell[x];
    runs->first_pixels.high[count] = row->pixels.high[x];
    runs->first_pixels.fraction[count] = row->pixels.fraction[x];
    for (int axis = 0; axis < AXES; axis++)
      runs->first_pixels.fields[axis][count] = row->pixels.fields[axis][x];
  }
  runs->count = count;
}

// ---- Lattice points ----

FORMULA void hash_axis(const WarpedRow *row, const Origins *origins, int count, int index,
                       int window, Hashes *hashes) {
  const Axis axis = *row->axes[index];
  for (int first = 0; first < count; first += LANES) {
    AS_VECTOR
    for (int lane = 0; lane < LANES; lane++) {
      const int at = first + lane;
      Place place =
          warp_place(axis, unwarped_place(row, origins, index, at), origins->fields[index][at]);
      UNROLLED
      for (int i = 0; i < window; i++, place = next_cell(axis, place))
        hashes->lines[index][i][at] = line_hash(axis, place);
    }
  }
}

FORMULA void hash_lines(Style style, const WarpedRow *row, const Origins *origins, int count,
                        Hashes *hashes) {
  hash_axis(row, origins, count, 0, style.columns, hashes);
  hash_axis(row, origins, count, 1, style.rows, hashes);
  if (style.volume)
    hash_axis(row, origins, count, 2, style.layers, hashes);
}

// Lane i gets the points whose hashes are at `first + i * step`.
FORMULA void find_points(Style style, const Hashes *hashes, int first, int step, Table white,
                         LanePoints *points) {
  const bool has_value =
      style.kind == KIND_VALUE || (style.kind >= KIND_EUCLIDEAN && style.feature == FEATURE_CELL);
  for (int k = 0; k < style.layers; k++)
    for (int j = 0; j < style.rows; j++)
      for (int i = 0; i < style.columns; i++, points++) {
        AS_VECTOR
        for (int lane = 0; lane < LANES; lane++) {
          const int at = first + lane * step;
          const uint layer = style.volume ? hashes->lines[2][k][at] : 0;
          const vec4 point =
              lattice_point(white, hashes->lines[0][i][at] ^ hashes->lines[1][j][at] ^ layer);
          points->x[lane] = point.x;
          points->y[lane] = point.y;
          points->z[lane] = style.volume ? point.z : 0;
          points->w[lane] = has_value ? point.w : 0;
        }
      }
}

// Folds the window into LANES pixels from column x on.
FORMULA void visit_points(Style style, const WarpedRow *row, const LanePoints *points, int x,
                          const Folds *before, Folds *after) {
  for (int k = 0; k < style.layers; k++, before = after) {
    AS_VECTOR
    for (int lane = 0; lane < LANES; lane++) {
      Fold fold = fold_at(before, x + lane);
      const float dz = line_offset(row->fractions[2][x + lane], k, style.layers);
      UNROLLED
      for (int j = 0; j < style.rows; j++) {
        const float dy = line_offset(row->fractions[1][x + lane], j, style.rows);
        UNROLLED
        for (int i = 0; i < style.columns; i++) {
          const float dx = line_offset(row->fractions[0][x + lane], i, style.columns);
          const LanePoints *at = &points[(k * style.rows + j) * style.columns + i];
          const vec4 point = {at->x[lane], at->y[lane], at->z[lane], at->w[lane]};
          fold = visit_site(style, fold, site_of(style, point, dx, dz), dy);
        }
      }
      set_fold(style, after, x + lane, fold);
    }
  }
}

// The style must be all constants. The lanes past the end of a run get wrong results, which the
// next run replaces, so `after` cannot be `before`.
FORMULA void visit_warped(Style style, WarpedRow *row, const Work *work, const Lattice *lattice,
                          Rect rect, const Folds *before, Folds *after) {
  const int width = (int)rect.width;
  if (rect.y == 0)
    start_warped_block(row, lattice, ((const Sites *)work->params)->columns, (int)rect.x);
  Hashes hashes;
  LanePoints points[MAX_SITES];
  if (warp_row(row, work, rect) * SHORTEST_MEAN_RUN > BLOCK) {
    hash_lines(style, row, &row->pixels, width, &hashes);
    for (int x = 0; x < width; x += LANES) {
      find_points(style, &hashes, x, 1, work->table, points);
      visit_points(style, row, points, x, before, after);
    }
    return;
  }
  find_runs(row, width);
  const Runs *runs = &row->runs;
  hash_lines(style, row, &runs->first_pixels, runs->count, &hashes);
  for (int run = 0; run < runs->count; run++) {
    const int x = runs->starts[run];
    // A few points are quicker to look up again than a branch is to mispredict.
    if (style.kind < KIND_EUCLIDEAN || x == 0 || row->ends_cell[x - 1])
      find_points(style, &hashes, run, 0, work->table, points);
    visit_points(style, row, points, x, before, after);
  }
}
