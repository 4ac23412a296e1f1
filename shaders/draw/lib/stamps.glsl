// Places one stamp in each cell of a grid, and computes several outputs from the stamps on each pixel. The
// sources are the mask, if there is one, and then the mip levels of each *image*, which is one channel of the
// stamp. Lengths are in pixels.
#ifndef STAMPS_GLSL
#define STAMPS_GLSL

#include "lib/bilinear.glsl"
#include "lib/functions.glsl"
#include "lib/lanes.glsl"
#include "lib/random.glsl"

#define MOST_LEVELS 3
#define MOST_IMAGES 4
#define MOST_PILES 4

// A work group of scatter.comp covers a square of this side, and has room for the stamps of this many cells.
#define GROUP_SIDE 32
#define GROUP_CELLS 128

// What is computed from the stamps on a pixel: a blend of their values, or a field of the top stamp.
#define PILE_MAX 0
#define PILE_ADD 1
#define PILE_OVER 2
#define PILE_ID 3
#define PILE_U 4
#define PILE_V 5

// What a blend multiplies a stamp's values by: 1, the stamp's random factor, or that factor times the cosine
// or sine of the stamp's angle. The host rotates vectors with their stamps by combining the last two.
#define TIMES_ONE 0
#define TIMES_FACTOR 1
#define TIMES_COSINE 2
#define TIMES_SINE 3

// One output.
STRUCT(Pile) {
  int kind;
  int image, times; // Only for a blend.
  int unused;
};

STRUCT(StampAxis) {
  int cells, pixels;
  int level_pixels; // The size of source 0.
  int bias;         // A multiple of `cells` that makes any cell's number positive.
  float cell, per_cell;
  float reach; // No stamp touches a pixel that is further than this from the middle of its cell.
  float unused;
};

STRUCT(Stamps) {
  int first_x, first_y; // The rectangle's first pixel.
  int wraps, is_masked;
  StampAxis x, y;
  float size, size_range, angle, angle_range, factor, factor_range; // Random ranges, as start and length.
  float jitter;
  uint key;
  int levels;  // Of each image.
  int is_over; // If set, the top stamp is the opaque one with the highest id. Otherwise it is the brightest.
  // Nodes can share a stage if all the members above are equal.
  int image_count, pile_count;
  int has_over, has_field; // Whether any pile is of that kind.
  int height_image;        // For those piles: the stamp's alpha if `is_over` is set, or else its brightness.
  int unused;
  Pile piles[MOST_PILES];
};

// A range of cells whose stamps may touch some pixels. In a seamless picture it may extend past the edges.
STRUCT(Cells) {
  int first, last;
};

FORMULA Cells cells_near(Stamps stamps, StampAxis axis, int first_pixel, int last_pixel) {
  precise float from_cell = ((to_float(first_pixel) + 0.5f) - axis.reach) * axis.per_cell + 0.5f;
  precise float to_cell = ((to_float(last_pixel) + 0.5f) + axis.reach) * axis.per_cell - 0.5f;
  Cells cells;
  cells.first = floor_to_int(from_cell);
  cells.last = floor_to_int(to_cell);
  if (stamps.wraps == 0) {
    cells.first = cells.first < 0 ? 0 : cells.first;
    cells.last = cells.last < axis.cells ? cells.last : axis.cells - 1;
  }
  return cells;
}

// ---- A stamp ----

FORMULA int cell_number(StampAxis axis, int cell) {
  return cell < 0 || cell >= axis.cells ? (cell + axis.bias) % axis.cells : cell;
}

FORMULA uint stamp_hash(Stamps stamps, int column, int row) {
  return hash_pair(stamps.key, to_uint(cell_number(stamps.x, column)), to_uint(cell_number(stamps.y, row)));
}

// Returns a stamp's random value number `which`, between from_value and from_value + range.
FORMULA float random_between(uint hash, uint which, float from_value, float range) {
  precise float value = from_value + range * unit_value(scramble(hash + which * 0x9E3779B9u));
  return flushed(value);
}

STRUCT(Stamp) {
  float x, y, half_width, half_height;
  float cosine, sine;
  float id, factor;
  int level, width, height; // The mip level to sample, and its size.
  float per_width, per_height;
};

FORMULA float stamp_centre(Stamps stamps, StampAxis axis, int cell, uint hash, uint which) {
  precise float centre = ((to_float(cell) + 0.5f) + stamps.jitter * random_between(hash, which, -0.5f, 1.0f)) * axis.cell;
  return centre;
}

// Sets only the stamp's position and size, which are enough to cull it. finish_stamp sets the rest.
FORMULA Stamp begin_stamp(Stamps stamps, int column, int row, uint hash) {
  float size = max(random_between(hash, 3u, stamps.size, stamps.size_range), 1e-6f);
  precise float half_width = 0.5f * size * stamps.x.cell;
  precise float half_height = 0.5f * size * stamps.y.cell;
  Stamp stamp;
  stamp.x = stamp_centre(stamps, stamps.x, column, hash, 1u);
  stamp.y = stamp_centre(stamps, stamps.y, row, hash, 2u);
  stamp.half_width = half_width;
  stamp.half_height = half_height;
  return stamp;
}

FORMULA int level_pixels(StampAxis axis, int level) {
  return (axis.level_pixels + (1 << level) - 1) >> level;
}

// Whether a mip level is detailed enough. Bilinear sampling is sharp and free of aliasing at 1.2 to 2.4
// source pixels per output pixel.
FORMULA bool has_detail(StampAxis axis, int level, float half_side) {
  precise float wanted = 2.4f * half_side;
  return to_float(level_pixels(axis, level)) >= wanted;
}

FORMULA Stamp finish_stamp(Stamps stamps, Stamp stamp, uint hash) {
  float angle = random_between(hash, 4u, stamps.angle, stamps.angle_range);
  stamp.cosine = shifted_sine(angle, 1);
  stamp.sine = shifted_sine(angle, 0);
  stamp.id = unit_value(hash);
  stamp.factor = random_between(hash, 5u, stamps.factor, stamps.factor_range);
  stamp.level = 0;
  for (int level = 1; level < MOST_LEVELS; level++)
    if (level < stamps.levels && has_detail(stamps.x, level, stamp.half_width) && has_detail(stamps.y, level, stamp.half_height))
      stamp.level = level;
  stamp.width = level_pixels(stamps.x, stamp.level);
  stamp.height = level_pixels(stamps.y, stamp.level);
  float per_root_width = inverse_root(stamp.half_width), per_root_height = inverse_root(stamp.half_height);
  precise float per_width = 0.5f * per_root_width * per_root_width;
  precise float per_height = 0.5f * per_root_height * per_root_height;
  stamp.per_width = per_width;
  stamp.per_height = per_height;
  return stamp;
}

// Returns the mask pixel under a stamp's centre. The cell is wrapped first, so that all copies of a stamp
// across the picture's edges read the same pixel.
FORMULA int mask_pixel(Stamps stamps, StampAxis axis, int cell, uint hash, uint which) {
  int pixel = to_int(stamp_centre(stamps, axis, cell_number(axis, cell), hash, which));
  return pixel < axis.pixels ? pixel : axis.pixels - 1;
}

#define IS_STAMPED(column, row, hash) (p.is_masked == 0 || random_between(hash, 6u, 0.0f, 1.0f) < max_else(source(0, mask_pixel(p, p.x, column, hash, 1u), mask_pixel(p, p.y, row, hash, 2u)), 0.0f))

// The half sides of the rotated stamp's bounding box, with some slack for rounding.
STRUCT(Reach) {
  float x, y;
};

FORMULA Reach stamp_reach(Stamp stamp) {
  float width = stamp.half_width + 0.5f, height = stamp.half_height + 0.5f;
  Reach reach;
  reach.x = (magnitude(stamp.cosine) * width + magnitude(stamp.sine) * height) * 1.001f;
  reach.y = (magnitude(stamp.sine) * width + magnitude(stamp.cosine) * height) * 1.001f;
  return reach;
}

// ---- A pixel of a stamp ----

STRUCT(Touch) {
  Real u, v;  // From 0 to 1 over the stamp.
  Real cover; // The fraction of the pixel that the stamp's rectangle covers.
};

FORMULA Real side_cover(Real offset, float half_side) {
  precise Real inside = (half_side + 0.5f) - absolute(offset);
  precise float side = half_side + half_side;
  return least(most(inside, 0.0f), min(side, 1.0f));
}

FORMULA Touch touch_stamp(Stamp stamp, Real x, float y) {
  precise Real right = (x + 0.5f) - stamp.x;
  precise float down = (y + 0.5f) - stamp.y;
  precise Real across = stamp.cosine * right + stamp.sine * down;
  precise Real along = stamp.cosine * down - stamp.sine * right;
  precise Real u = across * stamp.per_width + 0.5f;
  precise Real v = along * stamp.per_height + 0.5f;
  precise Real cover = side_cover(across, stamp.half_width) * side_cover(along, stamp.half_height);
  Touch touch;
  touch.u = u;
  touch.v = v;
  touch.cover = cover;
  return touch;
}

// Converts u or v to a position in a mip level whose side is `pixels`.
FORMULA Real level_position(Real share, int pixels) {
  precise Real at = share * to_float(pixels) - 0.5f;
  return least(most(at, 0.0f), to_float(pixels - 1));
}

FORMULA Real covered_value(Real value, Touch touch) {
  precise Real covered = value * touch.cover;
  return flushed(covered);
}

FORMULA Real scaled_value(Real value, Stamp stamp, int times) {
  precise float turned = stamp.factor * (times == TIMES_COSINE ? stamp.cosine : stamp.sine);
  precise Real scaled = value * (times == TIMES_ONE ? 1.0f : times == TIMES_FACTOR ? stamp.factor : flushed(turned));
  return flushed(scaled);
}

// ---- The stamps on a pixel ----

// Add stamps in row order of their cells. If `is_over` is set, add them by descending id, with ties in row
// order. For each stamp, call open_share and is_new_top first, because the piles need their results.

// What the stamps so far leave for the next one. All of it starts as 0.
STRUCT(Top) {
  Real opacity;
  Real height, id; // Of the top stamp.
};

// Only if `is_over` is set: whether further stamps may still change the pixel.
FORMULA Truth is_open(Top top, bool has_over, bool has_field) {
  return least(has_over ? top.opacity : real(1.0f), has_field ? top.height : real(1.0f)) < 1.0f;
}

// How much of a stamp shows through the stamps above it.
FORMULA Real open_share(Top top, Touch touch) {
  precise Real open = 1.0f - top.opacity;
  return pick(touch.cover > 0.0f, open, 0.0f);
}

FORMULA Top add_opacity(Top top, Real open, Real alpha) {
  precise Real opacity = top.opacity + flushed(open * least(most_else(alpha, 0.0f), 1.0f));
  top.opacity = opacity;
  return top;
}

// `value` is from the height image.
FORMULA Real stamp_height(Stamp stamp, Touch touch, Real value, bool is_over) {
  Real height = is_over ? pick(most_else(value, 0.0f) >= 0.5f, 1.0f, 0.0f) : most_else(scaled_value(value, stamp, TIMES_FACTOR), 0.0f);
  return pick(touch.cover > 0.0f, height, 0.0f);
}

FORMULA Truth is_new_top(Top top, Stamp stamp, Real height) {
  Real tie = pick(both(height > 0.0f, height >= top.height), stamp.id, 0.0f);
  return pick(height > top.height, 1.0f, tie) > top.id;
}

FORMULA Top replace_top(Top top, Truth is_top, Stamp stamp, Real height) {
  top.height = pick(is_top, height, top.height);
  top.id = pick(is_top, stamp.id, top.id);
  return top;
}

// `value` is from the pile's image.
FORMULA Real add_to_pile(int kind, int times, Real result, Real value, Stamp stamp, Touch touch, Real open, Truth is_top) {
  if (kind == PILE_ID)
    return pick(is_top, stamp.id, result);
  if (kind > PILE_ID)
    return pick(is_top, least(most(kind == PILE_U ? touch.u : touch.v, 0.0f), 1.0f), result);
  Real scaled = scaled_value(value, stamp, times);
  if (kind == PILE_MAX)
    return pick(touch.cover > 0.0f, most_else(scaled, result), result);
  if (kind == PILE_ADD) {
    precise Real sum = flushed(result + scaled);
    return pick(touch.cover > 0.0f, sum, result);
  }
  precise Real blended = flushed(result + flushed(open * scaled));
  return pick(open > 0.0f, blended, result);
}

#endif
