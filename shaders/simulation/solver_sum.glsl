// One level of a sum: each texel adds up a block of the level before.
#include "simulation/lib/sum.glsl"

vec4 kernel(int x, int y) {
  vec2 sum = vec2(0.0);
  for (int j = 0; j < SUM_FOLD; j++)
    for (int i = 0; i < SUM_FOLD; i++) {
      ivec2 cell = SUM_FOLD * ivec2(x, y) + ivec2(i, j), at = min(cell, ivec2(p.width, p.height) - 1);
      sum += term(at) * float(at == cell);
    }
  return finish(sum);
}
