// The passes of src/steps/filter/membrane.c. Source 0 holds the values, with NaN in the holes.
#include "simulation/lib/multigrid.glsl"
#include "simulation/lib/walls.glsl"

STRUCT(Membrane) {
  Walls walls;
  float least, most;
  float middle, range, per_range; // The solver works on (value - middle) / range.
};

#define HOLE_AT(column, row) either(is_nan(map_at(0, column, row)), 1.0f, 0.0f)

// A hole is tied to the holes beside it, and leaks to each known pixel beside it.
KERNEL(membrane_equations, Membrane, 3) {
  float own = HOLE_AT(x, y), right = HOLE_AT(x + 1, y), down = HOLE_AT(x, y + 1);
  float known = 4.0f - ((HOLE_AT(x - 1, y) + right) + (HOLE_AT(x, y - 1) + down));
  return three(own * right * is_open_right(p.walls, x), own * down * is_open_down(p.walls, y), own * known);
}

FORMULA float known_part(Membrane membrane, float value) {
  precise float scaled = flushed(flushed(value) - membrane.middle) * membrane.per_range;
  return either(is_nan(value), 0.0f, stored(scaled));
}

// Returns the right-hand side, and the solver's yardstick.
KERNEL(membrane_sides, Membrane, 2) {
  precise float sum = (known_part(p, map_at(0, x - 1, y)) + known_part(p, map_at(0, x + 1, y))) + (known_part(p, map_at(0, x, y - 1)) + known_part(p, map_at(0, x, y + 1)));
  float side = either(is_nan(map_at(0, x, y)), stored(sum), 0.0f);
  return two(side, side);
}

KERNEL(membrane_finish, Membrane, 1) {
  const int SOLUTION = 1;
  float value = map_at(0, x, y);
  precise float filled = p.middle + flushed(map_at(SOLUTION, x, y) * p.range);
  return either(is_nan(value), clamped(flushed(filled), p.least, p.most), value);
}
