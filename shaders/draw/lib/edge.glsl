// The antialiased edge of a shape or a tile.
#ifndef EDGE_GLSL
#define EDGE_GLSL

#include "lib/math.glsl"

// A ramp rises from 0 at the edge to 1 at `width` pixels inside. This is its mean over a pixel whose
// centre lies `inside` pixels in. With a width of 0 it is the share of the pixel that is covered.
FORMULA float edge_value(float inside, float width, float per_width) {
  precise float near = inside - 0.5f;
  precise float far = inside + 0.5f;
  float low = clamped(near, 0.0f, width), high = clamped(far, 0.0f, width);
  precise float past = far - width;
  precise float mean = (high - low) * ((high + low) * 0.5f * per_width) + clamped(past, 0.0f, 1.0f);
  return mean;
}

#endif
