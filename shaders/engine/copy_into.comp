// Copies a rectangle of floats to a place in the target.
// Variants: TARGET=FLOAT
#include "engine/lib/copy_target.glsl"
#include "lib/store.glsl"

PARAMS(CopyTarget)

void write_pixel(ivec2 pixel) {
  store(ivec2(p.left, p.top) + pixel, source(0, pixel.x, pixel.y));
}

#include "lib/each_pixel.glsl"
