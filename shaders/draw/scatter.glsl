// Blends the stamps that touch each pixel.
// Variants: IS_OVER=1 OUTPUTS=2 | IS_OVER=0 OUTPUTS=1
#include "draw/lib/piles.glsl"

PARAMS(Stamps)

// Culls a stamp by its bounding circle and by the mask. Most stamps of the nearby cells miss the pixel.
bool may_touch(int column, int row, uint hash, ivec2 pixel) {
  Stamp stamp = BEGIN_STAMP(column, row, hash);
  vec2 offset = vec2(pixel) + 0.5 - vec2(stamp.x, stamp.y), corner = vec2(stamp.half_width, stamp.half_height) * p.pivot_reach + 0.5;
  return dot(offset, offset) <= 1.001 * dot(corner, corner) && IS_STAMPED(column, row, hash);
}

Stamp stamp_of(int column, int row, uint hash) {
  return WHOLE_STAMP(column, row, hash);
}

Pixel add_cell(Pixel pixel, int column, int row, ivec2 at) {
  return add_stamp(pixel, stamp_of(column, row, stamp_hash(p, column, row)), at);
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
          (is_first || touch_stamp(stamp_of(column, row, hash), float(pixel.x), float(pixel.y)).cover > 0.0))
        stack = inserted(stack, id, cell);
    }
  return stack;
}

RESULTS kernel(int x, int y) {
  ivec2 at = ivec2(p.first_x + x, p.first_y + y);
  Cells columns = cells_near(p, p.x, at.x, at.x), rows = rows_near(p, at.y, at.y);
  Pixel pixel = EMPTY_PIXEL;
#if IS_OVER
  // Composites from front to back, until the pixel is opaque or no stamp is left.
  for (Stack stack = Stack(vec4(1.0), ivec4(-1)); stack.ids.w > 0.0 && takes_stamps(pixel);) {
    stack = stack_below(stack, columns, rows, at);
    for (ivec4 cells = stack.cells; cells.x >= 0 && takes_stamps(pixel); cells = ivec4(cells.yzw, -1))
      pixel = add_cell(pixel, columns.first + (cells.x & 0xFFFF), rows.first + (cells.x >> 16), at);
  }
#else
  for (int row = rows.first; row <= rows.last; row++)
    for (int column = columns.first; column <= columns.last; column++)
      if (may_touch(column, row, stamp_hash(p, column, row), at))
        pixel = add_cell(pixel, column, row, at);
#endif
  return RESULTS(pixel.results);
}
