// One stamp in each cell of a grid. Sources 0 to 2 are the stamp, each half the size of the last;
// 3 to 5 are its alpha likewise; and 6 is the mask. Lengths are in pixels.
#ifndef STAMPS_GLSL
#define STAMPS_GLSL

#include "lib/bilinear.glsl"
#include "lib/functions.glsl"
#include "lib/random.glsl"

#define STAMP_LEVELS 3
#define STAMP_MASK 6

// What a pile of stamps gives: a value, or something of the stamp on top.
#define PILE_MAX 0
#define PILE_ADD 1
#define PILE_OVER 2
#define PILE_ID 3
#define PILE_U 4
#define PILE_V 5

// What else a stamp's values are multiplied by. Vectors turn with their stamps as sums of such piles.
#define TIMES_ONE 0
#define TIMES_COSINE 1
#define TIMES_SINE 2

STRUCT(StampAxis) {
  int cells, pixels;
  int level_pixels; // Of source 0.
  int bias;         // Whole periods of cells, which make any cell's number positive.
  float cell, per_cell;
  float reach; // No stamp touches a pixel that is further than this from the middle of its cell.
  float unused;
};

STRUCT(Stamps) {
  int first_x, first_y; // Of the rectangle.
  int wraps, is_masked;
  StampAxis x, y;
  float size, size_range, angle, angle_range, factor, factor_range; // From and how far.
  float jitter;
  uint key;
  int pile;
  int is_over; // The top stamp is the solid one with the highest id, and not the brightest.
  int times;
};

// The cells whose stamps may touch some pixels. Past a seamless picture's edge, they go on.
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

// Another of a stamp's random values.
FORMULA float draw(uint hash, uint which, float from_value, float range) {
  precise float value = from_value + range * unit_value(scramble(hash + which * 0x9E3779B9u));
  return flushed(value);
}

STRUCT(Stamp) {
  float x, y, half_width, half_height;
  float cosine, sine;
  float id, factor;
  int level, width, height; // Its source.
  float per_width, per_height;
};

FORMULA float stamp_centre(Stamps stamps, StampAxis axis, int cell, uint hash, uint which) {
  precise float centre = ((to_float(cell) + 0.5f) + stamps.jitter * draw(hash, which, -0.5f, 1.0f)) * axis.cell;
  return centre;
}

// Only its place and size.
FORMULA Stamp begin_stamp(Stamps stamps, int column, int row, uint hash) {
  float size = max(draw(hash, 3u, stamps.size, stamps.size_range), 1e-6f);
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

// Bilinear taps are sharp and do not alias from a source with 1.2 to 2.4 pixels for each of theirs.
FORMULA bool has_detail(StampAxis axis, int level, float half_side) {
  precise float wanted = 2.4f * half_side;
  return to_float(level_pixels(axis, level)) >= wanted;
}

FORMULA Stamp finish_stamp(Stamps stamps, Stamp stamp, uint hash) {
  float angle = draw(hash, 4u, stamps.angle, stamps.angle_range);
  stamp.cosine = shifted_sine(angle, 1);
  stamp.sine = shifted_sine(angle, 0);
  stamp.id = unit_value(hash);
  float turn = stamps.times == TIMES_ONE ? 1.0f : stamps.times == TIMES_COSINE ? stamp.cosine : stamp.sine;
  precise float factor = draw(hash, 5u, stamps.factor, stamps.factor_range) * turn;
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

// Under a stamp's centre, which is in its own cell. All its copies across the wrap ask the same one.
FORMULA int mask_pixel(Stamps stamps, StampAxis axis, int cell, uint hash, uint which) {
  int pixel = to_int(stamp_centre(stamps, axis, cell_number(axis, cell), hash, which));
  return pixel < axis.pixels ? pixel : axis.pixels - 1;
}

#define IS_STAMPED(column, row, hash) (p.is_masked == 0 || draw(hash, 6u, 0.0f, 1.0f) < max_else(source(STAMP_MASK, mask_pixel(p, p.x, column, hash, 1u), mask_pixel(p, p.y, row, hash, 2u)), 0.0f))

// ---- A pixel of a stamp ----

STRUCT(Touch) {
  float u, v;  // From 0 to 1 over the stamp.
  float cover; // The share of the pixel that lies within its square.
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
  float height, id; // Of the top stamp. For PILE_OVER, the height is how much is hidden.
};

FORMULA Pile empty_pile(void) {
  Pile pile;
  pile.result = 0.0f;
  pile.height = 0.0f;
  pile.id = 0.0f;
  return pile;
}

// Stamps come row by row; or for PILE_OVER, the highest id first and then row by row.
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
