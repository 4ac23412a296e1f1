// Runs a kernel for every pixel, as a compute dispatch or as a fragment pass.
#include "lib/store.glsl"

#ifdef COMPUTE
// On an H200, light kernels take 10% longer with 32 x 8 and twice as long with 8 x 8.
layout(local_size_x = 16, local_size_y = 16) in;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (all(lessThan(pixel, extent)))
    store(pixel, kernel(pixel.x, pixel.y));
}
#else
// Texture rows and image rows have the same numbers, so nothing is ever flipped.
void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  store(pixel, kernel(pixel.x, pixel.y));
}
#endif
