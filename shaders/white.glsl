// An independent value for every pixel.
#include "lib/lattice.glsl"

STRUCT(White) {
  Span columns, rows;
  Axis x, y;
};

KERNEL(white, White) {
  return white_value(table, line_hash(p.x, place_of(p.x, pixel_number(p.columns, x))) ^
                                line_hash(p.y, place_of(p.y, pixel_number(p.rows, y))));
}
