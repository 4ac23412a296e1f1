// Piles up the stamps that touch each pixel.
#include "lib/stamps.glsl"

#ifndef PILE
#define PILE PILE_OVER
#endif

PARAMS(Stamps)

// Most stamps of the cells nearby miss the pixel by more than their corners can reach.
bool find_touch(int column, int row, uint hash, ivec2 pixel, out Stamp stamp, out Touch touch) {
  stamp = begin_stamp(p, column, row, hash);
  vec2 offset = vec2(pixel) + 0.5 - vec2(stamp.x, stamp.y), corner = vec2(stamp.half_width, stamp.half_height) + 0.5;
  if (dot(offset, offset) > 1.001 * dot(corner, corner) || !IS_STAMPED(column, row, hash))
    return false;
  stamp = finish_stamp(p, stamp, hash);
  touch = touch_stamp(stamp, pixel.x, pixel.y);
  return touch.cover > 0.0;
}

float kernel(int x, int y) {
  ivec2 pixel = ivec2(p.first_x + x, p.first_y + y);
  Cells columns = cells_near(p, p.x, pixel.x, pixel.x), rows = cells_near(p, p.y, pixel.y, pixel.y);
  Stamps stamps = p;
  stamps.pile = PILE;
  Pile pile = empty_pile();
  Stamp stamp;
  Touch touch;
#if PILE != PILE_OVER
  for (int row = rows.first; row <= rows.last; row++)
    for (int column = columns.first; column <= columns.last; column++)
      if (find_touch(column, row, stamp_hash(p, column, row), pixel, stamp, touch))
        pile = add_stamp(stamps, pile, stamp, touch, stamp.level, 0);
#else
  // Each round finds the next stamp down, until the pixel is hidden or none is left.
  float last_id = 1.0;
  for (int last_index = 0; pile.height < 1.0;) {
    Stamp best;
    Touch best_touch;
    best.id = 0.0;
    int best_index = 0, index = 0;
    for (int row = rows.first; row <= rows.last; row++)
      for (int column = columns.first; column <= columns.last; column++, index++) {
        uint hash = stamp_hash(p, column, row);
        float id = unit_value(hash);
        bool is_below = id < last_id || (id == last_id && index > last_index);
        if (is_below && id > best.id && find_touch(column, row, hash, pixel, stamp, touch)) {
          best = stamp;
          best_touch = touch;
          best_index = index;
        }
      }
    if (best.id == 0.0)
      break;
    pile = add_stamp(stamps, pile, best, best_touch, best.level, STAMP_LEVELS + best.level);
    last_id = best.id;
    last_index = best_index;
  }
#endif
  return pile.result;
}
