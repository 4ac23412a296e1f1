// Runs a kernel for every pixel, as a compute dispatch or as a fragment pass.
#include "lib/store.glsl"

#ifdef COMPUTE
#include "lib/group.glsl"
layout(local_size_x = GN_GROUP, local_size_y = GN_GROUP) in;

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
