// Stands after a kernel, and stores its value for every pixel.
#include "lib/store.glsl"

void write_pixel(ivec2 pixel) {
  store(pixel, kernel(pixel.x, pixel.y));
}

#include "lib/each_pixel.glsl"
