// Samples source 0 without interpolation, at the positions in sources 1 and 2.
#include "lib/bilinear.glsl"
#include "filter/lib/positions.glsl"

STRUCT(Pick) {
  int first_x, first_y;   // The rectangle's first pixel.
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
