// Finds how a mapping rotates or mirrors the picture at each pixel, so that normals can follow. The result is
// the rotation or reflection nearest to the Jacobian of the positions in sources 0 and 1.
#include "filter/lib/positions.glsl"

#define TURN_COSINE 0
#define TURN_SINE 1
#define TURN_HANDEDNESS 2 // -1 where the map mirrors, and else 1.

STRUCT(MapTurn) {
  int first_x, first_y; // The rectangle's first pixel.
  int width, height;
  int field;
};

// Returns the smaller of the two one-sided differences, because positions jump at a tile's edge.
FORMULA float smaller_change(float before, float centre, float after, int pixels) {
  precise float early = flushed(centre - before) * to_float(pixels);
  precise float late = flushed(after - centre) * to_float(pixels);
  return either(magnitude(early) < magnitude(late), early, late);
}

#define DERIVATIVE(along, index, pixels) smaller_change(along(index, 1), along(index, 2), along(index, 3), pixels)

KERNEL(map_turn, MapTurn, 1) {
  int i = p.first_x + x, j = p.first_y + y;
  float u_across = DERIVATIVE(ALONG_ROW, 0, p.width), u_down = DERIVATIVE(ALONG_COLUMN, 0, p.width);
  float v_across = DERIVATIVE(ALONG_ROW, 1, p.height), v_down = DERIVATIVE(ALONG_COLUMN, 1, p.height);
  precise float determinant = flushed(u_across * v_down) - flushed(u_down * v_across);
  float handedness = either(determinant < -1e-20f, -1.0f, 1.0f);
  precise float cosine = u_across + handedness * v_down;
  precise float sine = u_down - handedness * v_across;
  precise float squared = flushed(cosine * cosine) + flushed(sine * sine);
  precise float part = either(p.field == TURN_COSINE, cosine, sine) * inverse_root(max(squared, 1e-12f));
  float turn = either(squared > 1e-12f, flushed(part), either(p.field == TURN_COSINE, 1.0f, 0.0f));
  return either(p.field == TURN_HANDEDNESS, handedness, turn);
}
