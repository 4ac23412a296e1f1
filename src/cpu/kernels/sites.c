// The native twin of shaders/sites.glsl. The loops over lattice points are outside, and the loop
// over a block's columns is innermost, where it vectorises. Without warp, sites are made only when
// a row enters a new lattice row.
#include "base/rect.h"
#include "cpu/glsl.h"

#include "lib/sites.glsl"

// The sites of this many columns stay in the first-level cache.
enum { BLOCK = 128, MAX_SITES = MAX_WINDOW * MAX_WINDOW * MAX_WINDOW };

// The lattice lines of one axis around each column. Where all columns agree, only the first is set.
typedef struct {
  _Alignas(64) uint hash[MAX_WINDOW][BLOCK];
  float offset[MAX_WINDOW][BLOCK];
} Lines;

typedef struct {
  _Alignas(64) float near[BLOCK], along[BLOCK], extra[BLOCK];
} SiteRow;

typedef struct {
  Lines x, y, z;
  uint entered; // The lattice row that the sites are of.
  SiteRow *sites;
} Window;

typedef struct {
  _Alignas(64) float first[BLOCK], second[BLOCK], value[BLOCK];
} Folds;

// Pixel numbers rise by `step` from `first`. `field` may be NULL.
FORMULA void find_lines(Lines *lines, Axis axis, int window, Span span, int first, int step,
                        const float *field, int count) {
  uint cell[BLOCK], high[BLOCK];
  float fraction[BLOCK];
  INDEPENDENT
  for (int x = 0; x < count; x++) {
    Place place = place_of(axis, pixel_number(span, first + x * step));
    if (field)
      place = warp_place(axis, place, field[x]);
    cell[x] = place.cell;
    high[x] = place.high;
    fraction[x] = place.fraction;
  }
  for (int i = 0; i < window; i++) {
    INDEPENDENT
    for (int x = 0; x < count; x++) {
      const Place place = {cell[x], high[x], fraction[x]}, next = next_cell(axis, place);
      lines->hash[i][x] = line_hash(axis, place);
      lines->offset[i][x] = line_offset(place.fraction, i, window);
      cell[x] = next.cell;
      high[x] = next.high;
    }
  }
}

FORMULA void make_sites(Style style, Window *window, Table white, int count) {
  SiteRow *row = window->sites;
  for (int k = 0; k < style.layers; k++)
    for (int j = 0; j < style.rows; j++)
      for (int i = 0; i < style.columns; i++, row++) {
        INDEPENDENT
        for (int x = 0; x < count; x++) {
          const int at = style.warped ? x : 0;
          const uint hash = window->x.hash[i][x] ^ window->y.hash[j][at] ^
                            (style.volume ? window->z.hash[k][at] : 0);
          const Site site = make_site(style, white, hash, window->x.offset[i][x],
                                      style.volume ? window->z.offset[k][at] : 0);
          row->near[x] = site.near;
          row->along[x] = site.along;
          row->extra[x] = site.extra;
        }
      }
}

FORMULA void visit_sites(Style style, const Window *window, Folds *folds, int count) {
  const SiteRow *row = window->sites;
  for (int k = 0; k < style.layers; k++)
    for (int j = 0; j < style.rows; j++)
      for (int i = 0; i < style.columns; i++, row++) {
        INDEPENDENT
        for (int x = 0; x < count; x++) {
          const Fold fold =
              visit_site(style, (Fold){folds->first[x], folds->second[x], folds->value[x]},
                         (Site){row->near[x], row->along[x], row->extra[x]},
                         window->y.offset[j][style.warped ? x : 0]);
          folds->first[x] = fold.first;
          folds->second[x] = fold.second;
          folds->value[x] = fold.value;
        }
      }
}

static void find_warped_lines(Window *window, const Work *work, const Lattice *lattice, Rect row) {
  const Sites *noise = work->params;
  const Style *style = &noise->style;
  float fields[3][BLOCK] = {0};
  for (int i = 0; i < 2 + style->volume; i++)
    memcpy(fields[i], work->sources[i].pixels + row.y * work->sources[i].stride + row.x,
           (size_t)row.width * sizeof(float));
  find_lines(&window->x, lattice->x, style->columns, noise->columns, (int)row.x, 1, fields[0],
             BLOCK);
  find_lines(&window->y, lattice->y, style->rows, noise->rows, (int)row.y, 0, fields[1], BLOCK);
  if (style->volume)
    find_lines(&window->z, lattice->z, style->layers, noise->slices, 0, 0, fields[2], BLOCK);
}

// Finds the row's lines, and says whether its sites differ from those of the row before.
static bool move_window(Window *window, const Work *work, const Lattice *lattice, Rect row) {
  const Sites *noise = work->params;
  const Style *style = &noise->style;
  if (style->warped) {
    find_warped_lines(window, work, lattice, row);
    return true;
  }
  if (row.y == 0) {
    find_lines(&window->x, lattice->x, style->columns, noise->columns, (int)row.x, 1, NULL, BLOCK);
    find_lines(&window->z, lattice->z, style->layers, noise->slices, 0, 0, NULL, 1);
  }
  const Place down = place_of(lattice->y, pixel_number(noise->rows, (int)row.y));
  if (row.y > 0 && down.cell == window->entered) {
    for (int j = 0; j < style->rows; j++)
      window->y.offset[j][0] = line_offset(down.fraction, j, style->rows);
    return false;
  }
  window->entered = down.cell;
  find_lines(&window->y, lattice->y, style->rows, noise->rows, (int)row.y, 0, NULL, 1);
  return true;
}

FORMULA void add_row(Style style, const Work *work, Window *windows, int k, Rect row) {
  const Sites *noise = work->params;
  const SiteOctave *octave = &noise->octaves[k];
  const Fold start = start_fold(style);
  // Whole vectors of any level, so that no loop needs a ragged end. A block's rows have room for
  // them.
  const int count = ((int)row.width + 15) & ~15;
  Folds folds;
  for (int x = 0; x < BLOCK; x++) {
    folds.first[x] = start.first;
    folds.second[x] = start.second;
    folds.value[x] = start.value;
  }
  for (int l = 0; l < (style.kind == KIND_SIMPLEX ? 2 : 1); l++) {
    if (move_window(&windows[l], work, &octave->lattices[l], row))
      make_sites(style, &windows[l], work->table, count);
    visit_sites(style, &windows[l], &folds, count);
  }
  float *sums = (float *)work->target + row.y * work->target_stride + row.x;
  const int fold = noise->fold;
  const float scale = octave->scale, offset = octave->offset, base = first_sum(fold);
  INDEPENDENT
  for (int x = 0; x < count; x++) {
    const Fold result = {folds.first[x], folds.second[x], folds.value[x]};
    sums[x] = add_shaped(k == 0 ? base : sums[x], end_fold(style, result, scale, offset), fold);
  }
}

FORMULA void render(Style style, const Work *work, Window *windows) {
  if (style.kind == KIND_SIMPLEX && !style.volume) { // What they are anyway, as constants.
    style.columns = 2;
    style.rows = style.layers = 1;
  }
  for (int x = 0; x < work->width; x += BLOCK)
    for (int k = 0; k < ((const Sites *)work->params)->octave_count; k++)
      for (int y = 0; y < work->height; y++)
        add_row(style, work, windows, k, (Rect){x, y, smaller(BLOCK, work->width - x), 1});
}

// Each of these turns one field of the style into a constant, so that the innermost loops have no
// branches.
#define WITH(field, value, next) (style.field = (value), next(style, work, windows))

FORMULA void by_warp(Style style, const Work *work, Window *windows) {
  style.warped ? WITH(warped, 1, render) : WITH(warped, 0, render);
}

FORMULA void by_volume(Style style, const Work *work, Window *windows) {
  style.volume ? WITH(volume, 1, by_warp) : WITH(volume, 0, by_warp);
}

// As one function, all the kinds would take the compiler minutes.
#define KIND_FUNCTION(name, constant)                                                              \
  static void name(Style style, const Work *work, Window *windows) {                               \
    WITH(kind, constant, by_volume);                                                               \
  }

KIND_FUNCTION(perlin, KIND_PERLIN)
KIND_FUNCTION(value, KIND_VALUE)
KIND_FUNCTION(simplex, KIND_SIMPLEX)
KIND_FUNCTION(euclidean, KIND_EUCLIDEAN)
KIND_FUNCTION(manhattan, KIND_MANHATTAN)
KIND_FUNCTION(chebyshev, KIND_CHEBYSHEV)

CPU_KERNEL(sites) {
  static void (*const kinds[])(Style, const Work *, Window *) = {perlin,    value,     simplex,
                                                                 euclidean, manhattan, chebyshev};
  const Style style = ((const Sites *)work->params)->style;
  SiteRow sites[MAX_SITES];
  Window windows[2];
  windows[0].sites = sites;
  windows[1].sites = sites + MAX_SITES / 2;
  kinds[style.kind](style, work, windows);
}
