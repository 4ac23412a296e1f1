// The native version of shaders/noise/cells.glsl. Pixels that follow each other in one lattice cell
// share a window of points, so each point is looked up once for such a run.
#include "base/rect.h"
#include "device/cpu/glsl.h"

#include "noise/lib/cells.glsl"

enum { CHUNK = 256, VECTOR = 8, PADDED = CHUNK + VECTOR };
enum { MOST_POINTS = MAX_WINDOW * MAX_WINDOW * MAX_WINDOW };

// The places of a chunk of pixels along one axis.
typedef struct {
  uint cells[CHUNK], highs[CHUNK];
  float fractions[PADDED];
} Places;

typedef struct {
  Places places[3];
  CellPoint points[MOST_POINTS];
  float least[PADDED], own[3][PADDED], over[PADDED], under[PADDED];
  int nearest[PADDED];
} Scratch;

FORMULA void locate_chunk(Style style, const Work from, int left, int y, int count,
                          Scratch *scratch) {
  const CellFields p = *(const CellFields *)from.params;
  const Axis axes[] = {p.lattice.x, p.lattice.y, p.lattice.z};
  const uint row = pixel_number(p.rows, y);
  UNROLLED
  for (int axis = 0; axis < 2 + style.volume; axis++) {
    Places *places = &scratch->places[axis];
    INDEPENDENT
    for (int x = 0; x < count; x++) {
      const uint number = axis == 0   ? pixel_number(p.columns, left + x)
                          : axis == 1 ? row
                                      : (uint)p.slices.first;
      const Place place = locate_pixel(style.warped, axes[axis], number,
                                       style.warped ? source(axis, left + x, y) : 0);
      places->cells[x] = place.cell;
      places->highs[x] = place.high;
      places->fractions[x] = place.fraction;
    }
  }
}

FORMULA Place place_at(const Scratch *scratch, int axis, int x) {
  return (Place){scratch->places[axis].cells[x], scratch->places[axis].highs[x]};
}

FORMULA Apart fractions_at(const Scratch *scratch, int x) {
  const Places *places = scratch->places;
  return (Apart){places[0].fractions[x], places[1].fractions[x], places[2].fractions[x]};
}

// A step of 2^32 cells from one pixel to the next would exceed MAX_CELLS, so the low words decide.
FORMULA int end_of_run(const Scratch *scratch, int first, int count) {
  const Places *places = scratch->places;
  int end = first + 1;
  while (end < count && places[0].cells[end] == places[0].cells[first] &&
         places[1].cells[end] == places[1].cells[first] &&
         places[2].cells[end] == places[2].cells[first])
    end++;
  return end;
}

// These two run on to whole vectors. The next run overwrites the extra pixels.
FORMULA void find_nearest(Style style, int points, int first, int end, Scratch *scratch) {
  for (int x = first; x < end; x++)
    scratch->least[x] = 1e9f;
  for (int n = 0; n < points; n++) {
    const CellPoint point = scratch->points[n];
    INDEPENDENT
    for (int x = first; x < end; x++) {
      const float gauge = cell_gauge(style, apart_from(style, point, fractions_at(scratch, x)));
      const int is_nearer = -(gauge < scratch->least[x]);
      scratch->nearest[x] = (n & is_nearer) | (scratch->nearest[x] & ~is_nearer);
      scratch->least[x] = min(scratch->least[x], gauge);
    }
  }
}

FORMULA void find_border(Style style, int points, int first, int end, Scratch *scratch) {
  for (int x = first; x < end; x++) {
    scratch->over[x] = farthest_border().over;
    scratch->under[x] = farthest_border().under;
  }
  for (int n = 0; n < points; n++) {
    const CellPoint point = scratch->points[n];
    INDEPENDENT
    for (int x = first; x < end; x++) {
      const Apart own = {scratch->own[0][x], scratch->own[1][x], scratch->own[2][x]};
      const BorderGap gap =
          nearer_border(style, (BorderGap){scratch->over[x], scratch->under[x]}, own,
                        scratch->least[x], apart_from(style, point, fractions_at(scratch, x)));
      scratch->over[x] = gap.over;
      scratch->under[x] = gap.under;
    }
  }
}

FORMULA float cell_constant(const CellFields *p, const Scratch *scratch, int field, int x) {
  const CellPoint point = scratch->points[scratch->nearest[x]];
  if (field == CELL_X)
    return point_position(p->lattice.x, place_at(scratch, 0, x), point.column, point.jitter.x,
                          p->shift_x, p->per_cells_x);
  if (field == CELL_Y)
    return point_position(p->lattice.y, place_at(scratch, 1, x), point.row, point.jitter.y,
                          p->shift_y, p->per_cells_y);
  return point.id;
}

static void store_field(const CellFields *p, const Scratch *scratch, int field, int first, int end,
                        float *results) {
  if (field == CELL_BORDER) {
    INDEPENDENT
    for (int x = first; x < end; x++)
      results[x] = border_distance((BorderGap){scratch->over[x], scratch->under[x]});
  } else if (field == CELL_U || field == CELL_V) {
    INDEPENDENT
    for (int x = first; x < end; x++)
      results[x] = place_in_cell(scratch->own[field - CELL_U][x]);
  } else {
    float value = 0;
    for (int x = first; x < end; results[x++] = value)
      if (x == first || scratch->nearest[x] != scratch->nearest[x - 1])
        value = cell_constant(p, scratch, field, x);
  }
}

FORMULA void measure_run(Style style, const Work *work, int first, int end, Scratch *scratch) {
  const CellFields *p = work->params;
  const int side = style.columns, padded_end = first + (int)round_up(end - first, VECTOR);
  int points = 0;
  for (int layer = 0; layer < style.layers; layer++)
    for (int row = 0; row < side; row++)
      for (int column = 0; column < side; column++)
        scratch->points[points++] = cell_point(
            style, p->lattice, work->table, place_at(scratch, 0, first),
            place_at(scratch, 1, first), place_at(scratch, 2, first), column, row, layer);
  find_nearest(style, points, first, padded_end, scratch);
  for (int x = first; x < end; x++) {
    const Apart own =
        apart_from(style, scratch->points[scratch->nearest[x]], fractions_at(scratch, x));
    scratch->own[0][x] = own.x;
    scratch->own[1][x] = own.y;
    scratch->own[2][x] = own.z;
  }
  if (style.kind == KIND_EUCLIDEAN && output_field(p->fields, 0) == CELL_BORDER)
    find_border(style, points, first, padded_end, scratch);
}

FORMULA void render(Style style, const Work *work, Scratch *scratch) {
  const CellFields *p = work->params;
  for (int y = 0; y < work->height; y++)
    for (int left = 0; left < work->width; left += CHUNK) {
      const int count = (int)smaller(CHUNK, work->width - left);
      locate_chunk(style, *work, left, y, count, scratch);
      for (int first = 0, end; first < count; first = end) {
        end = end_of_run(scratch, first, count);
        measure_run(style, work, first, end, scratch);
        for (int i = 0; i < p->field_count; i++)
          store_field(p, scratch, output_field(p->fields, i), first, end,
                      (float *)work->targets[i] + y * work->target_stride + left);
      }
    }
}

// The usual style gets loops of its own, which have no branches.
NATIVE_KERNEL(cells) {
  Style style = ((const CellFields *)work->params)->style;
  Scratch scratch = {0};
  if (style.kind != KIND_EUCLIDEAN || style.volume) {
    render(style, work, &scratch);
    return;
  }
  style.kind = KIND_EUCLIDEAN;
  style.volume = 0;
  render(style, work, &scratch);
}
