// Which cells and faces are open. With OBSTACLES, source 0 is solid from 0.5 up.
#include "simulation/lib/fluid.glsl"

float fluid_at(ivec2 at) {
  if (any(greaterThanEqual(at, extent + WRAPS)))
    return 0.0;
#ifdef OBSTACLES
  return fetch(0, wrapped(at, extent)).x >= 0.5 ? 0.0 : 1.0;
#else
  return 1.0;
#endif
}

vec4 kernel(int x, int y) {
  ivec2 at = ivec2(x, y);
  return fluid_at(at) * vec4(fluid_at(at + ACROSS), fluid_at(at + DOWN), 0.0, 1.0);
}
