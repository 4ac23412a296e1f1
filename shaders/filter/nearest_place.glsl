// Gives the column or the row of the nearest marked pixel. Source 0 is 1 at the marks, source 1 is the result
// of distance_down.glsl, and source 2 that of nearest_across.glsl.
#include "lib/period.glsl"

STRUCT(NearestPlace) {
  int first_x, first_y; // The rectangle's first pixel.
  int width, height;
  int wraps_down;
  int axis;
};

// The upper pixel wins a tie. In a slice without marks, each pixel gives its own place.
KERNEL(nearest_place, NearestPlace, 1) {
  int row = p.first_y + y, column = wrap_once(p.first_x + x + to_int(source(2, p.first_x + x, row)), p.width);
  int found = to_int(source_far(1, column, row)), rows = found < p.height ? found : 0;
  int above = wrap_once(row - rows, p.height), below = wrap_once(row + rows, p.height);
  int is_above = to_int(source_far(0, column, above) > 0.0f) & (p.wraps_down | to_int(rows <= row));
  return to_float(p.axis == 0 ? column : is_above != 0 ? above : below);
}
