// The tuned version of reduce.glsl. A work group reduces 16 x 16 blocks to one texel, so two levels cover
// 16384 x 16384. The blocks are interleaved, so that neighbouring threads read neighbouring texels.
// Variants: TARGET=VEC4 | TARGET=VEC4 MOMENTS FIRST_LEVEL
#include "engine/lib/reduce.glsl"
#include "lib/store.glsl"

#define SIDE 16

layout(local_size_x = SIDE, local_size_y = SIDE) in;

shared vec4 parts[SIDE * SIDE];

vec4 fold_parts(int first, int stride) {
  vec4 result = NOTHING;
  for (int i = 0; i < SIDE; i++)
    result = fold(result, parts[first + i * stride]);
  return finish(result);
}

void main() {
  ivec2 group = ivec2(gl_WorkGroupID.xy);
  int thread = int(gl_LocalInvocationIndex);
  parts[thread] = fold_block(group * (SIDE * FOLD) + ivec2(gl_LocalInvocationID.xy), ivec2(SIDE));
  barrier();
  if (thread < SIDE)
    parts[thread] = fold_parts(thread, SIDE);
  barrier();
  if (thread == 0)
    store(group, fold_parts(0, 1));
}
