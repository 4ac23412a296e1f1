// Places one stamp in each cell of a grid, and computes several outputs from the stamps on each pixel. The
// sources are those of the mask, the sizes and the angles that are given, and then the mip levels of each
// *image*. An image is one channel of all the kinds of stamp, below each other. Lengths are in pixels.
//
// Along a path, the grid has one cell, and that cell has all the stamps of the table, each in a row of its own.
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
  int level_pixels; // The side of a stamp's mip level 0.
  int bias;         // A multiple of `cells` that makes any cell's number positive.
  float cell, per_cell;
  float reach; // No stamp touches a pixel that is further than this from the middle of its cell.
  float unit;  // The side of a stamp of size 1.
};

STRUCT(Stamps) {
  int first_x, first_y; // The rectangle's first pixel.
  int wraps, is_masked;
  StampAxis x, y;
  int is_sized, is_turned;  // By a source.
  int kinds;                // Of stamp.
  int listed;               // How many stamps the table has, as x, y and angle.
  int left_out;             // This many columns lack one stamp each.
  float pivot_x, pivot_y;   // From the pivot to the centre, in half sides.
  float pivot_reach;        // How many times further than its half diagonal a stamp reaches from its pivot.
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

FORMULA Cells rows_near(Stamps stamps, int first_pixel, int last_pixel) {
  Cells rows = cells_near(stamps, stamps.y, first_pixel, last_pixel);
  if (stamps.listed > 0) {
    rows.first *= stamps.listed;
    rows.last = (rows.last + 1) * stamps.listed - 1;
  }
  return rows;
}

// ---- A stamp ----

FORMULA int cell_number(StampAxis axis, int cell) {
  return cell < 0 || cell >= axis.cells ? (cell + axis.bias) % axis.cells : cell;
}

FORMULA int row_number(Stamps stamps, int row) {
  return stamps.listed > 0 ? (row + stamps.y.bias * stamps.listed) % stamps.listed : cell_number(stamps.y, row);
}

FORMULA uint stamp_hash(Stamps stamps, int column, int row) {
  return hash_pair(stamps.key, to_uint(cell_number(stamps.x, column)), to_uint(row_number(stamps, row)));
}

// With count=, the grid may have a few cells too many.
FORMULA bool is_left_out(Stamps stamps, int column, int row) {
  if (stamps.left_out == 0)
    return false;
  uint number = to_uint(cell_number(stamps.x, column));
  return to_int((number + (stamps.key >> 8)) % to_uint(stamps.x.cells)) < stamps.left_out &&
         to_int(scramble(number + stamps.key) % to_uint(stamps.y.cells)) == cell_number(stamps.y, row);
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
  float first_row; // Of its kind, in that level.
};

FORMULA float stamp_centre(Stamps stamps, StampAxis axis, int cell, uint hash, uint which) {
  precise float centre = ((to_float(cell) + 0.5f) + stamps.jitter * random_between(hash, which, -0.5f, 1.0f)) * axis.cell;
  return centre;
}

// Where a stamp's pivot lies, and the direction of the path there.
STRUCT(Spot) {
  float x, y, angle;
};

FORMULA float listed_position(Stamps stamps, StampAxis axis, float position, int copy, uint hash, uint which) {
  precise float strayed = position + stamps.jitter * random_between(hash, which, -0.5f, 1.0f) * axis.unit;
  precise float copied = strayed + to_float(copy * axis.pixels);
  return copied;
}

FORMULA Spot stamp_spot(Stamps stamps, Table list, int column, int row, uint hash) {
  Spot spot;
  if (stamps.listed > 0) {
    int number = row_number(stamps, row);
    vec4 listed = entry(list, number);
    spot.x = listed_position(stamps, stamps.x, listed.x, column, hash, 1u);
    spot.y = listed_position(stamps, stamps.y, listed.y, (row - number) / stamps.listed, hash, 2u);
    spot.angle = listed.z;
    return spot;
  }
  spot.x = stamp_centre(stamps, stamps.x, column, hash, 1u);
  spot.y = stamp_centre(stamps, stamps.y, row, hash, 2u);
  spot.angle = 0.0f;
  return spot;
}

// Sets only the stamp's pivot and size, which are enough to cull it. finish_stamp sets the rest.
FORMULA Stamp begin_stamp(Stamps stamps, Spot spot, float share, uint hash) {
  precise float shared_size = random_between(hash, 3u, stamps.size, stamps.size_range) * share;
  float size = max(shared_size, 1e-6f);
  precise float half_width = 0.5f * size * stamps.x.unit;
  precise float half_height = 0.5f * size * stamps.y.unit;
  Stamp stamp;
  stamp.x = spot.x;
  stamp.y = spot.y;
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

FORMULA Stamp finish_stamp(Stamps stamps, Stamp stamp, Spot spot, float turns, uint hash) {
  precise float angle = random_between(hash, 4u, stamps.angle, stamps.angle_range) + (spot.angle + turns * 6.28318531f);
  stamp.cosine = shifted_sine(flushed(angle), 1);
  stamp.sine = shifted_sine(flushed(angle), 0);
  precise float right = stamps.pivot_x * stamp.half_width, down = stamps.pivot_y * stamp.half_height;
  precise float x = stamp.x + (stamp.cosine * right - stamp.sine * down), y = stamp.y + (stamp.sine * right + stamp.cosine * down);
  stamp.x = x;
  stamp.y = y;
  stamp.id = unit_value(hash);
  stamp.factor = random_between(hash, 5u, stamps.factor, stamps.factor_range);
  stamp.level = 0;
  for (int level = 1; level < MOST_LEVELS; level++)
    if (level < stamps.levels && has_detail(stamps.x, level, stamp.half_width) && has_detail(stamps.y, level, stamp.half_height))
      stamp.level = level;
  stamp.width = level_pixels(stamps.x, stamp.level);
  stamp.height = level_pixels(stamps.y, stamp.level);
  stamp.first_row = to_float(to_int(((scramble(hash + 7u * 0x9E3779B9u) >> 8) * to_uint(stamps.kinds)) >> 24) * stamp.height);
  float per_root_width = inverse_root(stamp.half_width), per_root_height = inverse_root(stamp.half_height);
  precise float per_width = 0.5f * per_root_width * per_root_width;
  precise float per_height = 0.5f * per_root_height * per_root_height;
  stamp.per_width = per_width;
  stamp.per_height = per_height;
  return stamp;
}

FORMULA int pixel_under(float position, int pixels) {
  return to_int(clamped(position, 0.0f, to_float(pixels - 1)));
}

// These read the sources under a stamp's pivot. The cell is wrapped first, so that all copies of a stamp
// across the picture's edges read the same pixel. NaN counts as 0.
#define HOME_SPOT(column, row, hash) stamp_spot(p, table, cell_number(p.x, column), row_number(p, row), hash)
#define UNDER(index, column, row, hash) flushed(min(max_else(source(index, pixel_under(HOME_SPOT(column, row, hash).x, p.x.pixels), pixel_under(HOME_SPOT(column, row, hash).y, p.y.pixels)), 0.0f), 1.0f))

// The includer defines MASKED, SIZED and TURNED as those members of `p`, or in GLSL as constants.
#define IS_STAMPED(column, row, hash) (!is_left_out(p, column, row) && (MASKED == 0 || random_between(hash, 6u, 0.0f, 1.0f) < UNDER(0, column, row, hash)))
#define BEGIN_STAMP(column, row, hash) begin_stamp(p, stamp_spot(p, table, column, row, hash), SIZED != 0 ? UNDER(MASKED, column, row, hash) : 1.0f, hash)
#define WHOLE_STAMP(column, row, hash) finish_stamp(p, BEGIN_STAMP(column, row, hash), stamp_spot(p, table, column, row, hash), TURNED != 0 ? UNDER(MASKED + SIZED, column, row, hash) : 0.0f, hash)
#define FIRST_IMAGE_SOURCE (MASKED + SIZED + TURNED)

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

FORMULA Real level_row(Real share, Stamp stamp) {
  precise Real at = level_position(share, stamp.height) + stamp.first_row;
  return at;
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

// A pixel's state after the stamps so far. All of it starts as 0.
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
