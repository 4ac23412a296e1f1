// Calls write_pixel for every pixel, as a compute dispatch or as a fragment pass.
#ifdef COMPUTE
#include "lib/group.glsl"
layout(local_size_x = GN_GROUP, local_size_y = GN_GROUP) in;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (all(lessThan(pixel, extent)))
    write_pixel(pixel);
}
#else
// Texture rows and image rows have the same numbers, so nothing is ever flipped.
void main() {
  write_pixel(ivec2(gl_FragCoord.xy));
}
#endif
