// The native twin of shaders/sites.glsl. The loops over lattice points are outside, and the loop
// over a block's columns is innermost, where it vectorises. Sites are made only when a row enters a
// new lattice row. Warped noise has no such rows, and is in warped.h.
#include "base/rect.h"
#include "cpu/kernels/folds.h"
#include "cpu/kernels/warped.h"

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

// Simplex noise folds two lattices, one after the other. The other kinds have one.
typedef struct {
  Window windows[2];
  WarpedRow warped[2];
  Folds start, halfway, result;
} Scratch;

// For `count` pixels from `first` on.
FORMULA void find_lines(Lines *lines, Axis axis, int window, Span span, int first, int count) {
  uint cell[BLOCK], high[BLOCK];
  float fraction[BLOCK];
  INDEPENDENT
  for (int x = 0; x < count; x++) {
    const Place place = place_of(axis, pixel_number(span, first + x));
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
          const uint hash = window->x.hash[i][x] ^ window->y.hash[j][0] ^
                            (style.volume ? window->z.hash[k][0] : 0);
          const Site site = make_site(style, white, hash, window->x.offset[i][x],
                                      style.volume ? window->z.offset[k][0] : 0);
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
          const Fold fold = visit_site(style, fold_at(folds, x),
                                       (Site){row->near[x], row->along[x], row->extra[x]},
                                       window->y.offset[j][0]);
          set_fold(style, folds, x, fold);
        }
      }
}

// Finds the row's lines, and says whether its sites differ from those of the row before.
static bool move_window(Window *window, const Work *work, const Lattice *lattice, Rect row) {
  const Sites *noise = work->params;
  const Style *style = &noise->style;

  if (row.y == 0) {
    find_lines(&window->x, lattice->x, style->columns, noise->columns, (int)row.x, BLOCK);
    find_lines(&window->z, lattice->z, style->layers, noise->slices, 0, 1);
  }
  const Place down = place_of(lattice->y, pixel_number(noise->rows, (int)row.y));
  if (row.y > 0 && down.cell == window->entered) {
    for (int j = 0; j < style->rows; j++)
      window->y.offset[j][0] = line_offset(down.fraction, j, style->rows);
    return false;
  }
  window->entered = down.cell;
  find_lines(&window->y, lattice->y, style->rows, noise->rows, (int)row.y, 1);
  return true;
}

FORMULA void fold_row(Style style, const Work *work, Scratch *scratch, const SiteOctave *octave,
                      Rect row, int count) {
  for (int x = 0; x < BLOCK; x++)
    set_fold(style, &scratch->result, x, start_fold(style));
  for (int l = 0; l < (style.kind == KIND_SIMPLEX ? 2 : 1); l++) {
    Window *window = &scratch->windows[l];
    if (move_window(window, work, &octave->lattices[l], row))
      make_sites(style, window, work->table, count);
    visit_sites(style, window, &scratch->result, count);
  }
}

FORMULA void fold_warped_row(Style style, const Work *work, Scratch *scratch,
                             const SiteOctave *octave, Rect row) {
  const int last = style.kind == KIND_SIMPLEX ? 1 : 0;
  for (int l = 0; l <= last; l++)
    visit_warped(style, &scratch->warped[l], work, &octave->lattices[l], row,
                 l == 0 ? &scratch->start : &scratch->halfway,
                 l == last ? &scratch->result : &scratch->halfway);
}

FORMULA void add_row(Style style, const Work *work, Scratch *scratch, int k, Rect row) {
  const Sites *noise = work->params;
  const SiteOctave *octave = &noise->octaves[k];
  // Whole vectors of any level, so that no loop needs a ragged end. A block's rows have room for
  // them.
  const int count = ((int)row.width + 15) & ~15;
  if (style.warped)
    fold_warped_row(style, work, scratch, octave, row);
  else
    fold_row(style, work, scratch, octave, row, count);
  float *sums = (float *)work->target + row.y * work->target_stride + row.x;
  if (style.feature == FEATURE_F2) // See by_feature.
    style.feature = noise->style.feature;
  const int fold = noise->fold;
  const float scale = octave->scale, offset = octave->offset, base = first_sum(fold);
  INDEPENDENT
  for (int x = 0; x < count; x++) {
    const Fold result = fold_at(&scratch->result, x);
    sums[x] = add_shaped(k == 0 ? base : sums[x], end_fold(style, result, scale, offset), fold);
  }
}

FORMULA void render(Style style, const Work *work, Scratch *scratch) {
  style = with_window(style); // What it is anyway, as constants.

  for (int x = 0; x < work->width; x += BLOCK)
    for (int k = 0; k < ((const Sites *)work->params)->octave_count; k++)
      for (int y = 0; y < work->height; y++)
        add_row(style, work, scratch, k, (Rect){x, y, smaller(BLOCK, work->width - x), 1});
}

// Each of these turns one field of the style into a constant, so that the innermost loops have no
// branches.
#define WITH(field, value, next) (style.field = (value), next(style, work, scratch))

// Edges fold as second distances do. They differ only in end_fold, which gets the true feature.
FORMULA void by_feature(Style style, const Work *work, Scratch *scratch) {
  if (style.kind == KIND_VALUE && style.linear)
    WITH(linear, 1, render);
  else if (style.kind < KIND_EUCLIDEAN)
    WITH(linear, 0, render);
  else if (style.feature == FEATURE_F1)
    WITH(feature, FEATURE_F1, render);
  else if (style.feature == FEATURE_CELL)
    WITH(feature, FEATURE_CELL, render);
  else
    WITH(feature, FEATURE_F2, render);
}

FORMULA void by_warp(Style style, const Work *work, Scratch *scratch) {
  style.warped ? WITH(warped, 1, by_feature) : WITH(warped, 0, render);
}

FORMULA void by_volume(Style style, const Work *work, Scratch *scratch) {
  style.volume ? WITH(volume, 1, by_warp) : WITH(volume, 0, by_warp);
}

// As one function, all the kinds would take the compiler minutes.
#define KIND_FUNCTION(name, constant)                                                              \
  static void name(Style style, const Work *work, Scratch *scratch) {                              \
    WITH(kind, constant, by_volume);                                                               \
  }

KIND_FUNCTION(perlin, KIND_PERLIN)
KIND_FUNCTION(value, KIND_VALUE)
KIND_FUNCTION(simplex, KIND_SIMPLEX)
KIND_FUNCTION(euclidean, KIND_EUCLIDEAN)
KIND_FUNCTION(manhattan, KIND_MANHATTAN)
KIND_FUNCTION(chebyshev, KIND_CHEBYSHEV)

CPU_KERNEL(sites) {
  static void (*const kinds[])(Style, const Work *, Scratch *) = {perlin,    value,     simplex,
                                                                  euclidean, manhattan, chebyshev};
  const Style style = ((const Sites *)work->params)->style;
  SiteRow sites[MAX_SITES];
  Scratch scratch;
  scratch.windows[0].sites = sites;
  scratch.windows[1].sites = sites + MAX_SITES / 2;
  start_folds(style, &scratch.start);
  scratch.halfway = scratch.result = scratch.start;
  kinds[style.kind](style, work, &scratch);
}
