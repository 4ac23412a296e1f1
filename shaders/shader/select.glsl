// Discards all pixels but those that differ between two sources, or those that a mask selects. The
// remaining pixels are counted, or mark the depth buffer.
#include "shader/lib/select.glsl"

PARAMS(Select)

float kernel(int x, int y) {
  vec4 first = texelFetch(sources[0], ivec2(x, y), 0);
  bool picked = p.channels == 0 && first.r >= 0.5;
  for (int i = 0; i < p.channels; i++)
    if (floatBitsToUint(first[i]) != floatBitsToUint(texelFetch(sources[1], ivec2(x, y), 0)[i]))
      picked = true;
#ifndef COMPUTE
  if (!picked)
    discard;
#endif
  return 0.0;
}
