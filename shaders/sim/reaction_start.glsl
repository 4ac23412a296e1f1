// The first state: U and V as they are given, or with SEEDED a spot of V wherever source 0 is low.
#include "sim/lib/field.glsl"

vec4 kernel(int x, int y) {
#ifdef SEEDED
  return mix(vec4(0.5, 0.25, 0.0, 0.0), vec4(1.0, 0.0, 0.0, 0.0), smoothstep(0.21, 0.23, source(0, x, y)));
#else
  return vec4(source(0, x, y), source(1, x, y), 0.0, 0.0);
#endif
}
