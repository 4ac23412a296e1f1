// Computes the force of each block of bodies on each body. The blocks' results are stacked
// vertically.
// Variants: TARGET=VEC4 | HARD
#include "simulation/lib/gravity.glsl"

PARAMS(Gravity)

vec4 kernel(int x, int y) {
  int block = y / p.rows, end = min((block + 1) * p.block_rows, p.rows);
  vec3 position = fetch(0, ivec2(x, y - block * p.rows)).xyz, sum = vec3(0.0);
  for (int row = block * p.block_rows; row < end; row++)
    for (int i = 0; i < min(p.count, BODY_ROW); i += 4)
      for (int j = 0; j < 4; j++)
        sum = add_pull(sum, position, texelFetch(sources[0], ivec2(i + j, row), 0), p.softening_squared);
  return vec4(sum, 0.0);
}
