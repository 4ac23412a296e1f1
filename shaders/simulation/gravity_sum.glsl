// One level of the sum of the partial forces in source 0. With MOVE this is the last level, which
// also makes a leapfrog step with the bodies in source 1. Their positions are half a step ahead of
// their velocities.
// Variants: TARGET=VEC4 | MOVE
#include "simulation/lib/gravity.glsl"

PARAMS(Gravity)

vec4 kernel(int x, int y) {
  int part = y / p.rows, row = y - part * p.rows;
#ifdef MOVE
  int first = 0;
#else
  int first = part * FORCE_FOLD;
#endif
  vec4 sum = vec4(0.0);
  for (int block = first; block < min(first + FORCE_FOLD, p.blocks); block++)
    sum += fetch(0, ivec2(x, block * p.rows + row));
#ifdef MOVE
  vec4 velocity = fetch(1, ivec2(x, p.rows + row)) + p.dt * sum;
  vec4 position = fetch(1, ivec2(x, row)) + vec4(p.dt * velocity.xyz, 0.0);
  return row * BODY_ROW + x >= p.count ? vec4(0.0) : part == 0 ? position : velocity;
#else
  return sum;
#endif
}
