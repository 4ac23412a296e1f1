// The coordinate of each pixel's centre, across or down the picture. Pixels are numbered exactly, so the
// result does not depend on where a tile starts.
#include "lib/wide_product.glsl"

STRUCT(Coordinate) {
  int step_x, step_y;                    // One of them is 0.
  int first_high, first_low;             // The rectangle starts at high x 2^(WIDE_LOW_BITS - 1) + low.
  int period;                            // In pixels, or 0 if the coordinate never repeats.
  float per_period;                      // Slightly less than 1 / period, or 0 likewise.
  uint half_unit_upper, half_unit_lower; // A half over the picture's side, for wide_product.
};

KERNEL(coordinate, Coordinate, 1) {
  int number = p.first_low + x * p.step_x + y * p.step_y;
  number -= to_int(to_float(number) * p.per_period) * p.period;
  number -= number >= p.period ? p.period : 0;
  return wide_product(p.first_high, 2 * number + 1, p.half_unit_upper, p.half_unit_lower);
}
