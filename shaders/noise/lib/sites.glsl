// Every kind of lattice noise, written as a fold (a running sum or minimum) over the lattice points near a
// pixel. A *site* is the part of a point's contribution that does not depend on the pixel's y. It stays valid
// while a column stays in one lattice row, so the tuned kernels cache sites. The plain kernel recomputes
// them.
//
// Simplex noise uses the lattices of Gustavson and McEwan, "Tiling simplex noise and flow noise in
// two and three dimensions" (2022), each seen as two rectangular ones half a cell apart. Cellular
// noise is Worley's, "A cellular texture basis function" (1996), with one point in each cell.
#ifndef SITES_GLSL
#define SITES_GLSL

#include "lib/lattice.glsl"
#include "lib/math.glsl"

#define KIND_PERLIN 0
#define KIND_VALUE 1
#define KIND_SIMPLEX 2
#define KIND_EUCLIDEAN 3 // This and the next two are cellular.
#define KIND_MANHATTAN 4
#define KIND_CHEBYSHEV 5

#define FEATURE_F1 0
#define FEATURE_F2 1
#define FEATURE_EDGE 2
#define FEATURE_CELL 3
#define FEATURE_BORDER 4 // lib/cells.glsl computes this one.

#define MAX_WINDOW 5

// The columns and rows that one work group of sites.comp covers.
#define SITES_COLUMNS 128
#define SITES_RUN 24

// The columns and rows that one work group of warped.comp covers.
#define PATCHED_COLUMNS 64
#define PATCHED_ROWS 64

// The options that the code is specialised for at compile time. GLSL gets them as the constant STYLE.
STRUCT(Style) {
  int kind, feature;
  int volume, warped, linear; // 0 or 1.
  int lattices;               // How many lattices each octave has.
  int columns, rows, layers;  // The window of lattice points, which is centred on the pixel's cell.
  int unused_1, unused_2, unused_3;
};

// Sizes the window to hold every point that can affect a pixel. For cellular noise, 4 lines a side always
// hold the nearest point, and miss the second nearest in under one cell in ten million. With the Manhattan
// distance, the second nearest needs 5, and so does the nearest border.
FORMULA Style with_window(Style style) {
  bool second = style.feature == FEATURE_F2 || style.feature == FEATURE_EDGE;
  style.lattices = style.kind == KIND_SIMPLEX ? 2 : 1;
  style.columns = style.kind < KIND_EUCLIDEAN ? 2 : (style.kind == KIND_MANHATTAN && second) || style.feature == FEATURE_BORDER ? 5 : 4;
  style.rows = style.kind == KIND_SIMPLEX && style.volume == 0 ? 1 : style.columns;
  style.layers = style.volume != 0 ? style.columns : 1;
  return style;
}

STRUCT(Lattice) {
  Axis x, y, z;
};

STRUCT(SiteOctave) {
  Lattice lattices[2];
  float scale, offset; // These centre the octave on zero, and scale it to its share of 0..1.
  float unused_1, unused_2;
};

STRUCT(Sites) {
  Style style;
  Span columns, rows, slices;
  int octave_count;
  int fold; // See add_shaped.
  int unused_1, unused_2;
  SiteOctave octaves[MAX_OCTAVES];
};

// Returns a warped pixel's position, in cells from the start of its unwarped cell. `field` is from 0 to 1.
FORMULA float warp_offset(Axis axis, float fraction, float field) {
  precise float offset = fraction + (field - 0.5f) * axis.warp;
  return offset;
}

FORMULA float offset_in_cell(float offset, int cells) {
  precise float fraction = offset - to_float(cells);
  return fraction;
}

FORMULA Place warp_place(Axis axis, Place place, float field) {
  float offset = warp_offset(axis, place.fraction, field);
  int cells = floor_to_int(offset);
  place.fraction = offset_in_cell(offset, cells);
  return shift_place(axis, place, cells);
}

FORMULA Place locate_pixel(int is_warped, Axis axis, uint number, float field) {
  Place place = place_of(axis, number);
  if (is_warped != 0)
    place = warp_place(axis, place, field);
  return place;
}

// The tuned kernels of warped noise cache a patch of the lattice, with at most this many lines a side.
#define PATCH_SIDE 255

// Counts the cells from `first` forward to `place`. Returns PATCH_SIDE + 1 if no patch could span them.
FORMULA int cells_between(uint period, Place first, Place place) {
  uint borrow = place.cell < first.cell ? 1u : 0u;
  uint cells = place.cell - first.cell + (borrow != 0u ? period : 0u);
  uint high = place.high - first.high - (period == 0u ? borrow : 0u);
  return high == 0u && cells <= to_uint(PATCH_SIDE) ? to_int(cells) : PATCH_SIDE + 1;
}

// Returns the distance from line `index` of a window of `lines` to the pixel. Flat simplex noise has a window
// of one row, and its rows lie two units apart.
FORMULA float line_offset(float fraction, int index, int lines) {
  precise float offset = fraction - (to_float(index) - to_float(lines - 2) * 0.5f);
  precise float doubled = offset + offset;
  return lines == 1 ? doubled : offset;
}

FORMULA float line_weight(Style style, float offset) {
  precise float nearness = 1.0f - magnitude(offset);
  return fade(nearness, style.linear);
}

FORMULA float add_distance(int kind, float sum, float offset) {
  precise float squared = sum + offset * offset;
  precise float added = sum + magnitude(offset);
  return kind == KIND_EUCLIDEAN   ? squared
         : kind == KIND_MANHATTAN ? added
                                  : max(sum, magnitude(offset));
}

//           Perlin and value  simplex                   cellular
//   near    its contribution  the falloff, before y     the distance, before y
//   along   its slope in y    the gradient in y         the point's own y
//   extra                     the gradient's other part the cell's value
STRUCT(Site) {
  float near, along, extra;
};

// A gradient or a place in x, y and z, and a value in w.
FORMULA vec4 lattice_point(Table white, uint hash) {
  vec4 point = white_entry(white, hash);
  point.w = white_value(white, hash);
  return point;
}

FORMULA Site site_of(Style style, vec4 point, float dx, float dz) {
  precise float near = 0.0f;
  precise float along = point.y;
  precise float extra = 0.0f;
  if (style.kind >= KIND_EUCLIDEAN) {
    precise float across = dx - point.x;
    near = add_distance(style.kind, 0.0f, across);
    if (style.volume != 0) {
      precise float deep = dz - point.z;
      near = add_distance(style.kind, near, deep);
    }
    if (style.feature == FEATURE_CELL)
      extra = point.w;
  } else if (style.kind == KIND_SIMPLEX) {
    // The radius is a simplex's smallest altitude, so a point affects only the simplices that touch it.
    near = style.volume != 0 ? 0.5f - (dx * dx + dz * dz) : 0.8f - dx * dx;
    extra = style.volume != 0 ? point.x * dx + point.z * dz : point.x * dx;
  } else {
    precise float weight = line_weight(style, dx);
    if (style.volume != 0)
      weight = weight * line_weight(style, dz);
    if (style.kind == KIND_VALUE)
      near = weight * (point.w - 0.5f);
    else
      near = weight * (style.volume != 0 ? point.x * dx + point.z * dz : point.x * dx);
    along = weight * point.y;
  }
  Site site;
  site.near = near;
  site.along = along;
  site.extra = extra;
  return site;
}

FORMULA Site make_site(Style style, Table white, uint hash, float dx, float dz) {
  return site_of(style, lattice_point(white, hash), dx, dz);
}

// The state of a fold. Cellular noise keeps the two smallest distances and the nearest cell's value. The
// other kinds keep a sum in `first`.
STRUCT(Fold) {
  float first, second, value;
};

FORMULA Fold start_fold(Style style) {
  Fold fold;
  fold.first = style.kind >= KIND_EUCLIDEAN ? 1e9f : 0.0f;
  fold.second = 1e9f;
  fold.value = 0.0f;
  return fold;
}

FORMULA Fold visit_site(Style style, Fold fold, Site site, float dy) {
  if (style.kind >= KIND_EUCLIDEAN) {
    precise float down = dy - site.along;
    float apart = add_distance(style.kind, site.near, down);
    if (style.feature == FEATURE_CELL)
      fold.value = apart < fold.first ? site.extra : fold.value;
    else if (style.feature != FEATURE_F1)
      fold.second = min(fold.second, max(fold.first, apart));
    fold.first = min(fold.first, apart);
  } else if (style.kind == KIND_SIMPLEX) {
    precise float room = site.near - dy * dy;
    precise float t = room > 1e-6f ? room : 0.0f; // The threshold keeps powers of t from being denormal.
    precise float falloff = (t * t) * (style.volume != 0 ? t : t * t);
    precise float sum = fold.first + falloff * (site.extra + site.along * dy);
    fold.first = sum;
  } else {
    precise float value = style.kind == KIND_VALUE ? site.near : site.near + site.along * dy;
    precise float sum = fold.first + line_weight(style, dy) * value;
    fold.first = sum;
  }
  return fold;
}

// Returns the octave's value, centred on zero.
FORMULA float end_fold(Style style, Fold fold, float scale, float offset) {
  precise float result = fold.first;
  if (style.kind >= KIND_EUCLIDEAN) {
    float first = style.kind == KIND_EUCLIDEAN ? square_root(fold.first) : fold.first;
    float second = style.kind == KIND_EUCLIDEAN ? square_root(fold.second) : fold.second;
    precise float edge = second - first;
    result = either(style.feature == FEATURE_EDGE, edge, fold.value);
    result = either(style.feature == FEATURE_F2, second, result);
    result = either(style.feature == FEATURE_F1, first, result);
  }
  result = result * scale + offset;
  return result;
}

#endif
