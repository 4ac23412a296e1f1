// The antialiased edge of a shape or a tile.
#ifndef EDGE_GLSL
#define EDGE_GLSL

#include "lib/math.glsl"

// Antialiases a bevel that rises from 0 at the edge to 1 at `width` pixels inside. Returns the bevel's mean
// over a pixel whose centre is `inside` pixels from the edge. With a width of 0, that is the pixel's
// coverage.
FORMULA float edge_value(float inside, float width, float per_width) {
  precise float near = inside - 0.5f;
  precise float far = inside + 0.5f;
  float low = clamped(near, 0.0f, width), high = clamped(far, 0.0f, width);
  precise float past = far - width;
  precise float mean = (high - low) * ((high + low) * 0.5f * per_width) + clamped(past, 0.0f, 1.0f);
  return mean;
}

#endif
