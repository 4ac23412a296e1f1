// Estimates an alpha for a stamp that has none. Black is transparent and the rest is opaque, except that a
// pixel next to black is an antialiased edge. Its alpha is its value divided by its brightest neighbour's.
#include "lib/math.glsl"

STRUCT(StampCover) {
  int unused; // GLSL has no empty structs.
};

// NaN counts as black.
FORMULA float brightness(float value) {
  return flushed(min(max_else(magnitude(value), 0.0f), 1e30f));
}

KERNEL(stamp_cover, StampCover, 1) {
  float own = brightness(source(0, x, y)), darkest = own, brightest = own;
  UNROLLED
  for (int k = 0; k < 9; k++) {
    float other = brightness(source(0, x + k % 3 - 1, y + k / 3 - 1));
    darkest = min(darkest, other);
    brightest = max(brightest, other);
  }
  precise float share = own * reciprocal(max(brightest, 1e-30f));
  return either(own > 0.0f, either(darkest > 0.0f, 1.0f, either(own < brightest, min(flushed(share), 1.0f), 1.0f)), 0.0f);
}
