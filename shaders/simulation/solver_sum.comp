// The tuned twin of solver_sum.glsl. A work group makes one texel, from cells all over the grid, so two
// levels are enough for any size.
#include "lib/store.glsl"
#include "simulation/lib/sum.glsl"

#define SIDE SUM_GROUP

layout(local_size_x = SIDE, local_size_y = SIDE) in;

shared vec2 parts[SIDE * SIDE];

vec2 sum_parts(int first, int stride) {
  vec2 sum = vec2(0.0);
  for (int i = 0; i < SIDE; i++)
    sum += parts[first + i * stride];
  return sum;
}

void main() {
  int thread = int(gl_LocalInvocationIndex);
  vec2 sum = vec2(0.0);
  for (int y = int(gl_GlobalInvocationID.y); y < p.height; y += extent.y * SIDE)
    for (int x = int(gl_GlobalInvocationID.x); x < p.width; x += extent.x * SIDE)
      sum += term(ivec2(x, y));
  parts[thread] = sum;
  barrier();
  if (thread < SIDE)
    parts[thread] = sum_parts(thread, SIDE);
  barrier();
  if (thread == 0)
    store(ivec2(gl_WorkGroupID.xy), finish(sum_parts(0, 1)));
}
