// Translates, rotates and scales a whole input. For a reduction, the host has downsampled the input first.
#include "lib/bilinear.glsl"

STRUCT(Affine) {
  int first_x, first_y;     // The rectangle's first pixel.
  float centre_x, centre_y; // The picture's centre, in pixels.
  Copies across, down;
  // One vector for each input coordinate: its value at the centre, and its change per pixel right and down.
  vec4 x, y;
};

// `row` is p.x or p.y.
FORMULA float affine_position(Affine p, vec4 row, int x, int y) {
  precise float right = to_float(p.first_x + x) - p.centre_x;
  precise float down = to_float(p.first_y + y) - p.centre_y;
  precise float at = (row.y * right + row.z * down) + row.x;
  return at;
}

KERNEL(affine, Affine, 1) {
  return read_copies(source_numbered(0), p.across, p.down, affine_position(p, p.x, x, y), affine_position(p, p.y, x, y));
}
