// The native version of shaders/noise/sites.glsl. The loop over a block's columns is innermost, so
// that it vectorises. Sites are recomputed only on entering a new lattice row. Warped noise cannot
// reuse sites in that way, and is in warped.h.
#include "base/rect.h"
#include "steps/noise/native/folds.h"
#include "steps/noise/native/warped.h"

// The window's lattice lines along one axis, for each column. For y and z all columns have the same
// lines, so only column 0 is set.
typedef struct {
  _Alignas(64) uint hash[MAX_WINDOW][BLOCK];
  float offset[MAX_WINDOW][BLOCK];
} Lines;

typedef struct {
  _Alignas(64) float near[BLOCK], along[BLOCK], extra[BLOCK];
} SiteRow;

typedef struct {
  Lines x, y, z;
  uint entered; // The lattice row that `sites` was computed for.
  SiteRow *sites;
} Window;

// Simplex noise accumulates the sites of two lattices, one after the other. The other kinds have
// one lattice.
typedef struct {
  union {
    struct {
      Window windows[2];
      SiteRow sites[MAX_SITES];
    };
    struct {
      WarpedLattice lattices[2];
      Fields fields;
      WarpedRow row;
    };
  };
  Folds folds;
} Scratch;

// Finds the lines of `count` pixels, starting at `first`.
static void find_lines(Lines *lines, Axis axis, int window, Span span, int first, int count) {
  Places places;
  find_places(&places, axis, span, first, count);
  hash_window(&places, axis, window, count, lines->hash);
  for (int i = 0; i < window; i++)
    for (int x = 0; x < count; x++)
      lines->offset[i][x] = line_offset(places.fraction[x], i, window);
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

// Finds the row's lattice lines. Returns true if the sites must be recomputed.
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

// `y` is a row of the block.
FORMULA void fold_lattice(Style style, const Work *work, Scratch *scratch, const Lattice *lattice,
                          int index, Rect block, int y, int count) {
  if (style.warped) {
    WarpedLattice *warped = &scratch->lattices[index];
    if (y == 0)
      start_warped_block(warped, work, lattice, &scratch->fields, block);
    warp_row(&scratch->row, warped, &scratch->fields, &((const Sites *)work->params)->style, y,
             count);
    visit_warped(style, &scratch->row, warped, work, index == 0, &scratch->folds, count);
    return;
  }
  for (int x = 0; index == 0 && x < BLOCK; x++)
    set_fold(style, &scratch->folds, x, start_fold(style));
  Window *window = &scratch->windows[index];
  window->sites = scratch->sites + index * (MAX_SITES / 2);
  if (move_window(window, work, lattice, (Rect){block.x, y, block.width, 1}))
    make_sites(style, window, work->table, count);
  visit_sites(style, window, &scratch->folds, count);
}

FORMULA void add_row(Style style, const Work *work, Scratch *scratch, int k, Rect block, int y) {
  const Sites *noise = work->params;
  const SiteOctave *octave = &noise->octaves[k];
  // Rounding up to the widest vector spares the loops a remainder. The rows are padded for it.
  const int count = ((int)block.width + 15) & ~15;
  for (int l = 0; l < style.lattices; l++)
    fold_lattice(style, work, scratch, &octave->lattices[l], l, block, y, count);
  float *sums = target_row(work, 0, block.y + y) + block.x;
  if (style.feature == FEATURE_F2) // by_feature passes FEATURE_EDGE as FEATURE_F2.
    style.feature = noise->style.feature;
  const int fold = noise->fold;
  const float scale = octave->scale, offset = octave->offset, base = first_sum(fold);
  INDEPENDENT
  for (int x = 0; x < count; x++) {
    const Fold result = fold_at(&scratch->folds, x);
    sums[x] = add_shaped(k == 0 ? base : sums[x], end_fold(style, result, scale, offset), fold);
  }
}

FORMULA void render(Style style, const Work *work, Scratch *scratch) {
  style = with_window(style); // Changes no value, but makes the window's size a constant.
  const int rows = style.warped ? WARPED_ROWS : work->height;
  for (int top = 0; top < work->height; top += rows)
    for (int left = 0; left < work->width; left += BLOCK) {
      const Rect block = {left, top, smaller(BLOCK, work->width - left),
                          smaller(rows, work->height - top)};
      if (style.warped)
        load_fields(&scratch->fields, work, block);
      for (int k = 0; k < ((const Sites *)work->params)->octave_count; k++)
        for (int y = 0; y < block.height; y++)
          add_row(style, work, scratch, k, block, y);
    }
}

// Each by_ function turns one field of the style into a compile-time constant, so that the
// innermost loops have no branches.
// FEATURE_EDGE shares the loops of FEATURE_F2, since they differ only in end_fold.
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

// Each kind gets its own function, because one function for all takes minutes to compile.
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

NATIVE_KERNEL(sites) {
  static void (*const kinds[])(Style, const Work *, Scratch *) = {perlin,    value,     simplex,
                                                                  euclidean, manhattan, chebyshev};
  const Style style = ((const Sites *)work->params)->style;
  Scratch scratch;
  scratch.folds = (Folds){0};
  kinds[style.kind](style, work, &scratch);
}
