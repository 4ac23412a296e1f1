// The kernels of src/steps/material/integrate.c.
#include "simulation/lib/multigrid.glsl"
#include "simulation/lib/walls.glsl"

#define RISE_TAPS 8 // To each side.
#define LENIENCE 3.0f // On the solver's tolerance. Heights stay within about 0.1% of their range of the exact fit.

STRUCT(Rises) {
  vec4 taps[RISE_TAPS]; // The weight is x.
  int step_x, step_y;
};

// Filters the slopes along one axis, at the point halfway to the next pixel.
KERNEL(rises, Rises, 1) {
  precise float sum = 0.0f;
  UNROLLED for (int k = RISE_TAPS - 1; k >= 0; k--)
    sum = sum + p.taps[k].x * (source(0, x - k * p.step_x, y - k * p.step_y) + source(0, x + (k + 1) * p.step_x, y + (k + 1) * p.step_y));
  return stored(sum);
}

KERNEL(integrate_equations, Walls, 3) {
  return three(is_open_right(p, x), is_open_down(p, y), 0.0f);
}

// The sources say how far the surface rises to the next pixel on the right, and to the one below. Returns the
// right-hand side, and the solver's yardstick.
KERNEL(integrate_sides, Walls, 2) {
  const int RIGHTWARD = 0, DOWNWARD = 1;
  float left = map_at(RIGHTWARD, x - 1, y) * is_open_right(p, x > 0 ? x - 1 : p.column >= 0 ? p.column : 0);
  float up = map_at(DOWNWARD, x, y - 1) * is_open_down(p, y > 0 ? y - 1 : p.row >= 0 ? p.row : 0);
  float right = map_at(RIGHTWARD, x, y) * is_open_right(p, x), down = map_at(DOWNWARD, x, y) * is_open_down(p, y);
  precise float side = (left - right) + (up - down);
  precise float allowed = LENIENCE * side;
  return two(stored(side), yardstick(allowed, max(max(magnitude(left), magnitude(right)), max(magnitude(up), magnitude(down)))));
}
