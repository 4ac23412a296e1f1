// An independent value for every pixel.
// Variants: TARGET=FLOAT | TARGET=U8 | TARGET=U16 | TARGET=F32
#include "lib/lattice.glsl"

STRUCT(White) {
  Span columns, rows;
  Axis x, y;
  uint layer; // The hash of the slice.
};

KERNEL(white, White, 1) {
  uint column = line_hash(p.x, place_of(p.x, pixel_number(p.columns, x)));
  uint row = line_hash(p.y, place_of(p.y, pixel_number(p.rows, y)));
  return white_value(table, column ^ row ^ p.layer);
}
