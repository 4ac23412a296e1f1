// The solver's grid always wraps, so a picture that does not wrap needs weights of zero across its edges.
#ifndef WALLS_GLSL
#define WALLS_GLSL

#include "lib/math.glsl"

STRUCT(Walls) {
  int column, row; // The last of each, or -1 if the picture wraps that way.
  int unused_1, unused_2;
};

FORMULA float is_open_right(Walls walls, int x) {
  return either(x == walls.column, 0.0f, 1.0f);
}

FORMULA float is_open_down(Walls walls, int y) {
  return either(y == walls.row, 0.0f, 1.0f);
}

#endif
