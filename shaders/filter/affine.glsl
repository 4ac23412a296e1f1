// Moves, turns and enlarges a whole input. What shrinks has been averaged beforehand.
#include "lib/bilinear.glsl"

STRUCT(Affine) {
  int first_x, first_y;     // Of the rectangle.
  float centre_x, centre_y; // Of the picture, in pixels.
  Copies across, down;
  // The input's position for the centre in x, and its change for a pixel right and down in y and z.
  vec4 x, y;
};

KERNEL(affine, Affine, 1) {
  precise float right = to_float(p.first_x + x) - p.centre_x;
  precise float down = to_float(p.first_y + y) - p.centre_y;
  precise float at_x = (p.x.y * right + p.x.z * down) + p.x.x;
  precise float at_y = (p.y.y * right + p.y.z * down) + p.y.x;
  return read_copies(source_numbered(0), p.across, p.down, at_x, at_y);
}
