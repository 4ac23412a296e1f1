// Brick bonds whose cells hold two bricks. In English bond, every other row has two headers in each cell. In
// Flemish bond, each cell has a stretcher and then a header.
#include "draw/lib/tiles.glsl"

KERNEL(bond, Tiles, 1) {
  Place row = place_of(p.y, pixel_number(p.rows, y)), parity = row;
  parity.cell &= 1u;
  Place column = place_in_row(p, place_of(p.x, pixel_number(p.columns, x)), parity);
  float split = either(parity.cell == 0u, p.even_split, p.odd_split);
  bool is_second = column.fraction >= split;
  precise float rest = 1.0f - split, past = column.fraction - split;
  Stretch across = stretch_of(either(is_second, past, column.fraction), either(is_second, rest, split));
  return block_field(p, across, stretch_of(row.fraction, 1.0f), tile_id(p, column, row, to_uint(is_second)));
}
