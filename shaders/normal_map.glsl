// One component of a height field's unit normal, by central differences, as a colour.
#include "lib/math.glsl"

STRUCT(NormalMap) {
  float right, down; // From a difference across two pixels to the normal's lean.
  int component;
};

// The limit keeps the square finite.
FORMULA float lean(float before, float after, float scale) {
  precise float slope = flushed(after - before) * flushed(scale);
  return keep_nan(slope, slope > 1e18f ? 1e18f : slope < -1e18f ? -1e18f : slope);
}

KERNEL(normal_map, NormalMap) {
  float across = lean(source(0, x - 1, y), source(0, x + 1, y), p.right);
  float down = lean(source(0, x, y - 1), source(0, x, y + 1), p.down);
  precise float squared = (across * across + down * down) + 1.0f;
  float part = either(p.component == 0, across, either(p.component == 1, down, 1.0f));
  precise float colour = (part * inverse_root(squared)) * 0.5f + 0.5f;
  return keep_nan(colour, colour > 1.0f ? 1.0f : colour < 0.0f ? 0.0f : colour);
}
