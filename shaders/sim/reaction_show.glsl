// V alone, or with STATE both chemicals.
#include "sim/lib/field.glsl"

vec4 kernel(int x, int y) {
  vec2 cell = fetch(0, ivec2(x, y)).xy;
#ifdef STATE
  return shown(vec4(cell, 0.0, 0.0));
#else
  return shown(vec4(cell.yx, 0.0, 0.0));
#endif
}
