// This file is appended to a kernel's source, and stores the kernel's result for every pixel.
#include "lib/store.glsl"

void write_pixel(ivec2 pixel) {
  store(pixel, kernel(pixel.x, pixel.y));
}

#include "lib/each_pixel.glsl"
