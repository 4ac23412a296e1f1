// Takes the pixel of source 0 that is nearest to where sources 1 and 2 say, and averages nothing.
#include "lib/bilinear.glsl"
#include "filter/lib/positions.glsl"

STRUCT(Pick) {
  int first_x, first_y;   // Of the rectangle.
  int unused_1, unused_2; // A struct starts at a multiple of 16 bytes.
  Copies across, down;
};

FORMULA float pixel_under(float position, Copies copies) {
  precise float at = position * to_float(copies.pixels);
  return round_down(at);
}

KERNEL(pick, Pick, 1) {
  int i = p.first_x + x, j = p.first_y + y;
  return read_copies(source_numbered(0), p.across, p.down, pixel_under(POSITION(1, i, j), p.across), pixel_under(POSITION(2, i, j), p.down));
}
