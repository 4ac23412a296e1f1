// Copies a rectangle that extends past its source, wrapping or clamping at the source's edges.
#include "engine/lib/extend.glsl"

PARAMS(Extend)

vec4 kernel(int x, int y) {
  ivec2 at = ivec2(x + p.first_x, y + p.first_y), size = ivec2(p.width, p.height);
  at = p.wraps != 0 ? at % size : clamp(at, ivec2(0), size - 1);
  return texelFetch(sources[0], origins[0] + at, 0);
}
