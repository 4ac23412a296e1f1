// One lattice of warped noise, over a block of pixels. The warp fields are smooth, so a block lands
// on a small patch of the lattice. The patch's points are looked up once, and each pixel then loads
// its window from there in a few pieces, with no hashing and no gathers.
#pragma once

#include "base/rect.h"
#include "device/cpu/lanes.h"
#include "steps/noise/native/folds.h"

enum {
  AXES = 3,
  WARPED_ROWS = 64, // The height of a block.
  PATCH_FLOATS = 8192,
};

// A block's values of the warp fields.
typedef struct {
  _Alignas(64) float values[AXES][WARPED_ROWS][BLOCK];
  float least[AXES], most[AXES];
} Fields;

// One axis of a lattice, with the unwarped places of the block's columns, rows or slice.
typedef struct {
  Axis axis;
  Places places;
  _Alignas(64) int in_patch[BLOCK]; // The index of each place's cell within the patch.
  int stride;                       // Floats from one line of the patch to the next.
} WarpedAxis;

typedef struct {
  WarpedAxis axes[AXES];
  bool has_patch; // If false, each pixel looks up its own points.
  float patch[PATCH_FLOATS + 3];
} WarpedLattice;

// One row of the block, after the warp.
typedef struct {
  _Alignas(64) float fractions[AXES][BLOCK];
  int windows[BLOCK];                   // With a patch: where each pixel's window starts in it.
  uint hashes[AXES][MAX_WINDOW][BLOCK]; // Without a patch: the hashes of each window's lines.
  // One z layer of each pixel's window, indexed by row, then by float along that row, then by x.
  float points[MAX_WINDOW][MAX_WINDOW * 4][BLOCK];
} WarpedRow;

// ---- Lattice points ----

FORMULA bool reads_value(Style style) {
  return style.kind == KIND_VALUE ||
         (style.kind >= KIND_EUCLIDEAN && style.feature == FEATURE_CELL);
}

// Counts the floats of a point that the style reads: only w; x and y; or all four.
FORMULA int point_floats(Style style) {
  return style.kind == KIND_VALUE ? 1 : style.volume || reads_value(style) ? 4 : 2;
}

FORMULA void look_up_points(int floats, Table white, const uint *hashes, int count, float *to) {
  INDEPENDENT
  for (int i = 0; i < count; i++) {
    const vec4 point = lattice_point(white, hashes[i]);
    to[i * floats] = floats == 1 ? point.w : point.x;
    if (floats >= 2)
      to[i * floats + 1] = point.y;
    if (floats == 4) {
      to[i * floats + 2] = point.z;
      to[i * floats + 3] = point.w;
    }
  }
}

FORMULA vec4 point_of(const WarpedRow *row, int floats, int j, int i, int x) {
  const float(*point)[BLOCK] = &row->points[j][i * floats];
  if (floats == 1)
    return (vec4){.w = point[0][x]};
  return (vec4){point[0][x], point[1][x], floats == 4 ? point[2][x] : 0,
                floats == 4 ? point[3][x] : 0};
}

FORMULA int window_lines(const Style *style, int axis) {
  return axis == 0 ? style->columns : axis == 1 ? style->rows : style->layers;
}

// ---- A block's patch ----

// Columns beyond the block's width repeat its first value, so that they also land on the patch.
static void load_fields(Fields *fields, const Work *work, Rect block) {
  for (int axis = 0; axis < 2 + ((const Sites *)work->params)->style.volume; axis++) {
    const Source field = work->sources[axis];
    float least[BLOCK], most[BLOCK];
    for (int y = 0; y < block.height; y++) {
      float *values = fields->values[axis][y];
      memcpy(values, field.pixels + (block.y + y) * field.stride + block.x,
             (size_t)block.width * sizeof(float));
      for (int64_t x = block.width; x < BLOCK; x++)
        values[x] = values[0];
      INDEPENDENT
      for (int x = 0; x < BLOCK; x++) {
        least[x] = min(y ? least[x] : 1, values[x]);
        most[x] = max(y ? most[x] : 0, values[x]);
      }
    }
    for (int x = 0; x < BLOCK; x++) {
      fields->least[axis] = min(x ? fields->least[axis] : 1, least[x]);
      fields->most[axis] = max(x ? fields->most[axis] : 0, most[x]);
    }
  }
}

// Hashes the patch's lines along one axis. Returns their count, or 0 if there are too many.
static int find_patch_lines(WarpedAxis *along, int count, int window, float least, float most,
                            uint hashes[PATCH_SIDE]) {
  const Axis axis = along->axis;
  const int least_offset = floor_to_int(warp_offset(axis, 0, least));
  const int most_offset = floor_to_int(warp_offset(axis, 1, most));
  int furthest = 0;
  INDEPENDENT
  for (int i = 0; i < BLOCK; i++) {
    const int cells_ahead = i < count ? cells_between(axis.period, place_at(&along->places, 0),
                                                      place_at(&along->places, i))
                                      : 0;
    furthest = cells_ahead > furthest ? cells_ahead : furthest;
    along->in_patch[i] = cells_ahead - least_offset;
  }
  const int lines = furthest + most_offset - least_offset + window;
  if (lines > PATCH_SIDE)
    return 0;
  Place place = shift_place(axis, place_at(&along->places, 0), least_offset);
  for (int i = 0; i < lines; i++, place = next_cell(axis, place))
    hashes[i] = line_hash(axis, place);
  return lines;
}

static void fill_patch_line(int floats, Table white, const uint *hashes, int count, float *to) {
  if (floats == 1)
    look_up_points(1, white, hashes, count, to);
  else if (floats == 2)
    look_up_points(2, white, hashes, count, to);
  else
    look_up_points(4, white, hashes, count, to);
}

static bool make_patch(WarpedLattice *lattice, const Work *work, const Fields *fields,
                       const int counts[AXES]) {
  const Style *style = &((const Sites *)work->params)->style;
  const int floats = point_floats(*style);
  uint hashes[AXES][PATCH_SIDE], line[PATCH_SIDE];
  int lines[AXES] = {0, 0, 1}, size = floats;
  hashes[2][0] = 0;
  for (int axis = 0; axis < 2 + style->volume; axis++) {
    WarpedAxis *along = &lattice->axes[axis];
    lines[axis] = find_patch_lines(along, counts[axis], window_lines(style, axis),
                                   fields->least[axis], fields->most[axis], hashes[axis]);
    along->stride = size;
    size *= lines[axis];
  }
  if (size == 0 || size > PATCH_FLOATS)
    return false;
  float *to = lattice->patch;
  for (int k = 0; k < lines[2]; k++)
    for (int j = 0; j < lines[1]; j++, to += lines[0] * floats) {
      for (int i = 0; i < lines[0]; i++)
        line[i] = hashes[0][i] ^ hashes[1][j] ^ hashes[2][k];
      fill_patch_line(floats, work->table, line, lines[0], to);
    }
  return true;
}

static void start_warped_block(WarpedLattice *warped, const Work *work, const Lattice *lattice,
                               const Fields *fields, Rect block) {
  const Sites *noise = work->params;
  const int counts[AXES] = {(int)block.width, (int)block.height, 1};
  warped->axes[0] = (WarpedAxis){lattice->x};
  warped->axes[1] = (WarpedAxis){lattice->y};
  warped->axes[2] = (WarpedAxis){lattice->z};
  find_places(&warped->axes[0].places, lattice->x, noise->columns, (int)block.x, BLOCK);
  find_places(&warped->axes[1].places, lattice->y, noise->rows, (int)block.y, counts[1]);
  find_places(&warped->axes[2].places, lattice->z, noise->slices, 0, 1);
  warped->has_patch = make_patch(warped, work, fields, counts);
}

// ---- A row ----

// Returns the index of the pixel x, y in the places of an axis.
FORMULA int place_index(int axis, int x, int y) {
  return axis == 0 ? x : axis == 1 ? y : 0;
}

FORMULA void warp_onto_patch(WarpedRow *row, const WarpedLattice *lattice, const Fields *fields,
                             int axes, int y, int count) {
  INDEPENDENT
  for (int x = 0; x < count; x++) {
    int window = 0;
    UNROLLED
    for (int axis = 0; axis < axes; axis++) {
      const WarpedAxis *along = &lattice->axes[axis];
      const int index = place_index(axis, x, y);
      const float offset =
          warp_offset(along->axis, along->places.fraction[index], fields->values[axis][y][x]);
      const int cells = floor_to_int(offset);
      row->fractions[axis][x] = offset_in_cell(offset, cells);
      window += (along->in_patch[index] + cells) * along->stride;
    }
    row->windows[x] = window;
  }
}

FORMULA void warp_and_hash(WarpedRow *row, const WarpedLattice *lattice, const Fields *fields,
                           int axis, int window, int y, int count) {
  const WarpedAxis *along = &lattice->axes[axis];
  Places places;
  INDEPENDENT
  for (int x = 0; x < count; x++) {
    const Place place = warp_place(along->axis, place_at(&along->places, place_index(axis, x, y)),
                                   fields->values[axis][y][x]);
    set_place(&places, x, place);
    row->fractions[axis][x] = place.fraction;
  }
  hash_window(&places, along->axis, window, count, row->hashes[axis]);
}

static void warp_row(WarpedRow *row, const WarpedLattice *lattice, const Fields *fields,
                     const Style *style, int y, int count) {
  if (lattice->has_patch && style->volume) {
    warp_onto_patch(row, lattice, fields, 3, y, count);
  } else if (lattice->has_patch) {
    warp_onto_patch(row, lattice, fields, 2, y, count);
  } else {
    warp_and_hash(row, lattice, fields, 0, style->columns, y, count);
    warp_and_hash(row, lattice, fields, 1, style->rows, y, count);
    if (style->volume)
      warp_and_hash(row, lattice, fields, 2, style->layers, y, count);
  }
}

FORMULA void copy_layer(Style style, WarpedRow *row, const WarpedLattice *lattice, int k,
                        int count) {
  const float *layer = lattice->patch + k * lattice->axes[2].stride;
  const ptrdiff_t stride = lattice->axes[1].stride;
  for (int x = 0; x < count; x += 8) {
    ptrdiff_t windows[8];
    for (int i = 0; i < 8; i++)
      windows[i] = row->windows[x + i];
    for (int j = 0; j < style.rows; j++)
      for (int i = 0; i < style.columns * point_floats(style); i += 4)
        lanes_transpose(&row->points[j][i][x], BLOCK, layer + j * stride + i, windows);
  }
}

static void look_up_layer(WarpedRow *row, const Work *work, int k, int count) {
  const Style *style = &((const Sites *)work->params)->style;
  const int floats = point_floats(*style);
  for (int j = 0; j < style->rows; j++)
    for (int i = 0; i < style->columns; i++) {
      uint hashes[BLOCK];
      for (int x = 0; x < count; x++)
        hashes[x] = row->hashes[0][i][x] ^ row->hashes[1][j][x] ^
                    (style->volume ? row->hashes[2][k][x] : 0);
      float(*point)[BLOCK] = &row->points[j][i * floats];
      for (int x = 0; floats > 1 && x < count; x += 8) {
        ptrdiff_t entries[8];
        for (int lane = 0; lane < 8; lane++)
          entries[lane] = 4 * (ptrdiff_t)white_index(hashes[x + lane]);
        lanes_transpose(&point[0][x], BLOCK, work->table, entries);
      }
      if (reads_value(*style))
        look_up_points(1, work->table, hashes, count, point[floats - 1]);
    }
}

// Accumulates the sites in each pixel's window into `folds`, for a row that warp_row has prepared.
// Every field of the style must be a compile-time constant.
FORMULA void visit_warped(Style style, WarpedRow *row, const WarpedLattice *lattice,
                          const Work *work, bool is_first, Folds *folds, int count) {
  for (int k = 0; k < style.layers; k++) {
    if (lattice->has_patch)
      copy_layer(style, row, lattice, k, count);
    else
      look_up_layer(row, work, k, count);
    INDEPENDENT
    for (int x = 0; x < count; x++) {
      Fold fold = is_first && k == 0 ? start_fold(style) : fold_at(folds, x);
      const float dz = style.volume ? line_offset(row->fractions[2][x], k, style.layers) : 0;
      UNROLLED
      for (int j = 0; j < style.rows; j++) {
        const float dy = line_offset(row->fractions[1][x], j, style.rows);
        UNROLLED
        for (int i = 0; i < style.columns; i++) {
          const float dx = line_offset(row->fractions[0][x], i, style.columns);
          const vec4 point = point_of(row, point_floats(style), j, i, x);
          fold = visit_site(style, fold, site_of(style, point, dx, dz), dy);
        }
      }
      set_fold(style, folds, x, fold);
    }
  }
}
