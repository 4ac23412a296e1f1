// The offsets of --displace.
#ifndef DISPLACE_GLSL
#define DISPLACE_GLSL

#include "lib/math.glsl"

STRUCT(Displace) {
  float pixels;
  int takes_nearest; // Round the offset to whole pixels, so that nothing is interpolated.
  int channels;
};

// An offset along one axis, as whole pixels and a fraction.
STRUCT(Shift) {
  int pixels;
  float share;
};

// NaN counts as 0, so that no value can cause a read outside the input's margin.
FORMULA Shift shift_of(float value, Displace how) {
  precise float exact = flushed((2.0f * min(max_else(value, 0.0f), 1.0f) - 1.0f) * flushed(how.pixels));
  precise float nudged = exact + 0.5f;
  float offset = either(how.takes_nearest != 0, to_float(floor_to_int(nudged)), exact);
  Shift shift;
  shift.pixels = floor_to_int(offset);
  precise float share = offset - to_float(shift.pixels);
  shift.share = share;
  return shift;
}

#endif
