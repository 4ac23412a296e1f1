// Places one stamp in each cell of a grid. Sources 0 to 2 are mip levels of the stamp, 3 to 5 are mip levels
// of its alpha, and 6 is the mask. Lengths are in pixels.
#ifndef STAMPS_GLSL
#define STAMPS_GLSL

#include "lib/bilinear.glsl"
#include "lib/functions.glsl"
#include "lib/random.glsl"

#define STAMP_LEVELS 3
#define STAMP_MASK 6

// What is computed from the *pile* of stamps on a pixel: a blend of their values, or the top stamp's id, u or
// v.
#define PILE_MAX 0
#define PILE_ADD 1
#define PILE_OVER 2
#define PILE_ID 3
#define PILE_U 4
#define PILE_V 5

// An extra factor for a stamp's values: 1, or the cosine or sine of the stamp's angle. The host rotates
// vectors with their stamps by combining piles that have these factors.
#define TIMES_ONE 0
#define TIMES_COSINE 1
#define TIMES_SINE 2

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
  int pile;
  int is_over; // If set, the top stamp is the opaque one with the highest id. Otherwise it is the brightest.
  int times;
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
  float turn = stamps.times == TIMES_ONE ? 1.0f : stamps.times == TIMES_COSINE ? stamp.cosine : stamp.sine;
  precise float factor = random_between(hash, 5u, stamps.factor, stamps.factor_range) * turn;
  stamp.factor = flushed(factor);
  stamp.level = 0;
  for (int level = 1; level < STAMP_LEVELS; level++)
    if (has_detail(stamps.x, level, stamp.half_width) && has_detail(stamps.y, level, stamp.half_height))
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

#define IS_STAMPED(column, row, hash) (p.is_masked == 0 || random_between(hash, 6u, 0.0f, 1.0f) < max_else(source(STAMP_MASK, mask_pixel(p, p.x, column, hash, 1u), mask_pixel(p, p.y, row, hash, 2u)), 0.0f))

// ---- A pixel of a stamp ----

STRUCT(Touch) {
  float u, v;  // From 0 to 1 over the stamp.
  float cover; // The fraction of the pixel that the stamp's rectangle covers.
};

FORMULA float side_cover(float offset, float half_side) {
  precise float inside = (half_side + 0.5f) - magnitude(offset);
  precise float side = half_side + half_side;
  return clamped(inside, 0.0f, min(side, 1.0f));
}

FORMULA Touch touch_stamp(Stamp stamp, int x, int y) {
  precise float right = (to_float(x) + 0.5f) - stamp.x;
  precise float down = (to_float(y) + 0.5f) - stamp.y;
  precise float across = stamp.cosine * right + stamp.sine * down;
  precise float along = stamp.cosine * down - stamp.sine * right;
  precise float u = across * stamp.per_width + 0.5f;
  precise float v = along * stamp.per_height + 0.5f;
  precise float cover = side_cover(across, stamp.half_width) * side_cover(along, stamp.half_height);
  Touch touch;
  touch.u = u;
  touch.v = v;
  touch.cover = cover;
  return touch;
}

FORMULA float stamp_value(Source of, Stamp stamp, Touch touch) {
  precise float x = touch.u * to_float(stamp.width) - 0.5f;
  precise float y = touch.v * to_float(stamp.height) - 0.5f;
  precise float value = bilinear(of, between_clamped(x, stamp.width), between_clamped(y, stamp.height)) * touch.cover;
  return flushed(value);
}

// ---- The stamps on a pixel ----

STRUCT(Pile) {
  float result;
  float height, id; // These describe the top stamp. For PILE_OVER, `height` is the opacity so far.
};

FORMULA Pile empty_pile(void) {
  Pile pile;
  pile.result = 0.0f;
  pile.height = 0.0f;
  pile.id = 0.0f;
  return pile;
}

// Call this in row order of the cells. For PILE_OVER, call it by descending id, with ties in row order.
FORMULA Pile add_stamp(Stamps stamps, Pile pile, Stamp stamp, Touch touch, Source values, Source alphas) {
  bool touches = touch.cover > 0.0f;
  float plain = stamp_value(values, stamp, touch);
  precise float scaled = flushed(plain * stamp.factor);
  if (stamps.pile == PILE_MAX) {
    pile.result = either(touches, max_else(scaled, pile.result), pile.result);
  } else if (stamps.pile == PILE_ADD) {
    precise float sum = flushed(pile.result + scaled);
    pile.result = either(touches, sum, pile.result);
  } else if (stamps.pile == PILE_OVER) {
    precise float open = either(touches, 1.0f - pile.height, 0.0f);
    precise float sum = flushed(pile.result + flushed(open * scaled));
    precise float hidden = pile.height + flushed(open * min(max_else(stamp_value(alphas, stamp, touch), 0.0f), 1.0f));
    pile.result = either(open > 0.0f, sum, pile.result);
    pile.height = hidden;
  } else {
    float solid = either(max_else(plain, 0.0f) >= 0.5f, 1.0f, 0.0f);
    float height = either(touches, either(stamps.is_over != 0, solid, max_else(scaled, 0.0f)), 0.0f);
    float tie = either(height > 0.0f, either(height < pile.height, 0.0f, stamp.id), 0.0f);
    bool is_top = either(height > pile.height, 1.0f, tie) > pile.id;
    float place = clamped(either(stamps.pile == PILE_U, touch.u, touch.v), 0.0f, 1.0f);
    pile.result = either(is_top, either(stamps.pile == PILE_ID, stamp.id, place), pile.result);
    pile.height = either(is_top, height, pile.height);
    pile.id = either(is_top, stamp.id, pile.id);
  }
  return pile;
}

#endif
