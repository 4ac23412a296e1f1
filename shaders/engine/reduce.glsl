// One level of a reduction: each pixel reduces a block of the previous level.
// Variants: TARGET=VEC4 | TARGET=VEC4 MOMENTS FIRST_LEVEL
#include "engine/lib/reduce.glsl"

vec4 kernel(int x, int y) {
  return fold_block(ivec2(x, y) * FOLD, ivec2(1));
}
