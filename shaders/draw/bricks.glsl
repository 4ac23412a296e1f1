// Rows of bricks. A checkerboard is the same pattern with every other brick left out.
#include "draw/lib/tiles.glsl"

KERNEL(bricks, Tiles, 1) {
  Place row = place_of(p.y, pixel_number(p.rows, y));
  Place column = place_in_row(p, place_of(p.x, pixel_number(p.columns, x)), row);
  precise float from_end = (0.5f - magnitude(column.fraction - 0.5f)) * p.width;
  precise float from_bed = (0.5f - magnitude(row.fraction - 0.5f)) * p.height;
  float inside = inside_corner(p, p.corner, from_end, from_bed), joint = min(from_end, from_bed);
  bool is_left_out = ((column.cell ^ row.cell) & 1u) != 0u;
  float square = either(is_left_out, value_beyond(p, joint), edge_value(inside, p.bevel, p.per_bevel));
  float value = either(p.is_checker != 0, min(square, 1.0f), tile_value(p, inside, joint));
  return tile_field(p, value, tile_id(p, column, row, 0u), column.fraction, row.fraction);
}
