// Planks that alternately fall and rise, in zigzags across the picture. A lattice cell is one zigzag wide and
// one plank high.
//
// The axes a and b run along the falling and the rising planks, in plank widths. With planks of
// length n, falling plank k covers k..k+n in a and k..k+1 in b. The rising plank after it covers
// k+n..k+n+1 and k+1-n..k+1. The next zigzag lies n further in a, and n back in b.
#include "draw/lib/tiles.glsl"

KERNEL(herringbone, Tiles, 1) {
  Place column = place_of(p.x, pixel_number(p.columns, x)), next = next_cell(p.x, column);
  Place row = place_of(p.y, pixel_number(p.rows, y));
  float n = p.plank_length;
  precise float a = row.fraction + column.fraction * n;
  precise float b = row.fraction - column.fraction * n;
  precise float next_a = a - n;
  precise float next_b = b + n;
  int falling = floor_to_int(b), rising = floor_to_int(next_a), next_falling = floor_to_int(next_b);
  precise float along_falling = a - to_float(falling);
  precise float along_rising = to_float(rising + 1) - b;

  bool is_past = along_falling >= n;
  bool is_next = either(is_past, along_rising, 0.0f) > n;
  bool is_rising = is_past != is_next;
  int plank = is_rising ? rising : is_next ? next_falling : falling;
  precise float along_next = next_a - to_float(next_falling);
  float along = either(is_rising, along_rising, either(is_next, along_next, along_falling));
  precise float v = either(is_rising, next_a, either(is_next, next_b, b)) - to_float(plank);
  column.cell = is_next ? next.cell : column.cell;
  column.high = is_next ? next.high : column.high;

  precise float rest = n - along;
  precise float from_end = min(along, rest) * p.slant;
  precise float from_side = (0.5f - magnitude(v - 0.5f)) * p.slant;
  precise float u = along * p.per_plank_length;
  float value = tile_value(p, inside_corner(p, p.corner, from_end, from_side), min(from_end, from_side));
  return tile_field(p, value, tile_id(p, column, shift_place(p.y, row, plank), to_uint(is_rising)), u, v);
}
