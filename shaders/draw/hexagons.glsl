// Pointy-topped hexagons. Their centres are offset from row to row like bricks, and each hexagon extends two
// thirds of a row up and down. A lattice row spans from one line of centres to the next.
#include "draw/lib/tiles.glsl"

#define TWO_THIRDS 0.666666667f

KERNEL(hexagons, Tiles, 1) {
  Place across = place_of(p.x, pixel_number(p.columns, x));
  Place row = place_of(p.y, pixel_number(p.rows, y)), next = next_cell(p.y, row);
  precise float towards_tip = row.fraction + TWO_THIRDS * magnitude(place_in_row(p, across, row).fraction - 0.5f);
  bool is_next = towards_tip > TWO_THIRDS;
  row.cell = is_next ? next.cell : row.cell;
  row.high = is_next ? next.high : row.high;
  Place column = place_in_row(p, across, row);
  precise float down = row.fraction - either(is_next, 1.0f, 0.0f);
  precise float aside = magnitude(column.fraction - 0.5f);

  precise float from_side = (0.5f - aside) * p.width;
  precise float from_slope = ((TWO_THIRDS - magnitude(down)) - TWO_THIRDS * aside) * p.slant;
  precise float from_other_slope = ((TWO_THIRDS - magnitude(down)) + TWO_THIRDS * aside) * p.slant;
  float inside = min(inside_corner(p, p.corner, from_side, from_slope), inside_corner(p, p.tip, from_slope, from_other_slope));
  precise float v = down * 0.75f + 0.5f;
  return tile_field(p, tile_value(p, inside, min(from_side, from_slope)), tile_id(p, column, row, 0u), column.fraction, v);
}
