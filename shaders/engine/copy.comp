// Copies a rectangle of floats to a place in the target.
// Variants: TARGET=FLOAT
#include "lib/store.glsl"

PARAMS(ivec4) // The place is in x and y.

void write_pixel(ivec2 pixel) {
  store(p.xy + pixel, source(0, pixel.x, pixel.y));
}

#include "lib/each_pixel.glsl"
