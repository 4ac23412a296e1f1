// Blends the stamps that touch each pixel.
// Variants: TARGET=FLOAT | PILE=PILE_MAX
#include "draw/lib/stamps.glsl"

#ifndef PILE
#define PILE PILE_OVER
#endif

PARAMS(Stamps)

// Culls a stamp by its bounding circle and by the mask. Most stamps of the nearby cells miss the pixel.
bool may_touch(int column, int row, uint hash, ivec2 pixel) {
  Stamp stamp = begin_stamp(p, column, row, hash);
  vec2 offset = vec2(pixel) + 0.5 - vec2(stamp.x, stamp.y), corner = vec2(stamp.half_width, stamp.half_height) + 0.5;
  return dot(offset, offset) <= 1.001 * dot(corner, corner) && IS_STAMPED(column, row, hash);
}

Stamp stamp_of(int column, int row, uint hash) {
  return finish_stamp(p, begin_stamp(p, column, row, hash), hash);
}

Pile add_cell(Pile pile, int column, int row, ivec2 pixel) {
  Stamp stamp = stamp_of(column, row, stamp_hash(p, column, row));
  Touch touch = touch_stamp(stamp, pixel.x, pixel.y);
  if (!(touch.cover > 0.0))
    return pile;
  Stamps stamps = p;
  stamps.pile = PILE;
  return add_stamp(stamps, pile, stamp, touch, stamp.level, STAMP_LEVELS + stamp.level);
}

// Four stamps, sorted from the top down. A cell is stored as row << 16 | column, relative to the first nearby
// cell. An empty slot has an id of 0.
struct Stack {
  vec4 ids;
  ivec4 cells;
};

// Inserts a stamp and drops the bottom one. `id` must be greater than the bottom stamp's.
Stack inserted(Stack stack, float id, int cell) {
  for (int i = 3; i >= 0; i--) {
    bool goes_higher = i > 0 && id > stack.ids[max(i - 1, 0)], goes_here = id > stack.ids[i];
    stack.cells[i] = goes_higher ? stack.cells[max(i - 1, 0)] : goes_here ? cell : stack.cells[i];
    stack.ids[i] = goes_higher ? stack.ids[max(i - 1, 0)] : goes_here ? id : stack.ids[i];
  }
  return stack;
}

// Finds the next four stamps below those of `above`. The first stack is usually enough, so it uses only the
// cheap may_touch. Later stacks use the exact test too, because many thin stamps can pass may_touch.
Stack stack_below(Stack above, Cells columns, Cells rows, ivec2 pixel) {
  Stack stack = Stack(vec4(0.0), ivec4(-1));
  bool is_first = above.cells.w < 0;
  for (int row = rows.first; row <= rows.last; row++)
    for (int column = columns.first; column <= columns.last; column++) {
      uint hash = stamp_hash(p, column, row);
      float id = unit_value(hash);
      int cell = (row - rows.first) << 16 | (column - columns.first);
      bool is_below = id < above.ids.w || (id == above.ids.w && cell > above.cells.w);
      if (is_below && id > stack.ids.w && may_touch(column, row, hash, pixel) &&
          (is_first || touch_stamp(stamp_of(column, row, hash), pixel.x, pixel.y).cover > 0.0))
        stack = inserted(stack, id, cell);
    }
  return stack;
}

float kernel(int x, int y) {
  ivec2 pixel = ivec2(p.first_x + x, p.first_y + y);
  Cells columns = cells_near(p, p.x, pixel.x, pixel.x), rows = cells_near(p, p.y, pixel.y, pixel.y);
  Pile pile = empty_pile();
#if PILE != PILE_OVER
  for (int row = rows.first; row <= rows.last; row++)
    for (int column = columns.first; column <= columns.last; column++)
      if (may_touch(column, row, stamp_hash(p, column, row), pixel))
        pile = add_cell(pile, column, row, pixel);
#else
  // Composites from front to back, until the pixel is opaque or no stamp is left.
  for (Stack stack = Stack(vec4(1.0), ivec4(-1)); stack.ids.w > 0.0 && pile.height < 1.0;) {
    stack = stack_below(stack, columns, rows, pixel);
    for (ivec4 cells = stack.cells; cells.x >= 0 && pile.height < 1.0; cells = ivec4(cells.yzw, -1))
      pile = add_cell(pile, columns.first + (cells.x & 0xFFFF), rows.first + (cells.x >> 16), pixel);
  }
#endif
  return pile.result;
}
