// Samples source 0 bilinearly, at an offset that sources 1 and 2 give for x and y.
#include "lib/math.glsl"
#include "lib/mix.glsl"

STRUCT(Displace) {
  float pixels;
  int takes_nearest; // Round the offset to whole pixels, so that nothing is interpolated.
};

// NaN counts as 0, so that no value can cause a read outside the input's margin.
FORMULA float displacement(float value, Displace how) {
  precise float offset = flushed((2.0f * min(max_else(value, 0.0f), 1.0f) - 1.0f) * flushed(how.pixels));
  precise float nudged = offset + 0.5f;
  return either(how.takes_nearest != 0, to_float(floor_to_int(nudged)), offset);
}

KERNEL(displace, Displace, 1) {
  float dx = displacement(source(1, x, y), p), dy = displacement(source(2, x, y), p);
  int columns = floor_to_int(dx), rows = floor_to_int(dy);
  precise float right = dx - to_float(columns);
  precise float down = dy - to_float(rows);
  int i = x + columns, j = y + rows;
  return mix_values(mix_values(source_far(0, i, j), source_far(0, i + 1, j), right),
                    mix_values(source_far(0, i, j + 1), source_far(0, i + 1, j + 1), right), down);
}
