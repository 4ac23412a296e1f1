// One move of conjugate gradients. The sources are the correction, the stencil, the move and the state,
// which is the residual, the solution, the direction and the direction's left-hand side.
#include "simulation/lib/solver.glsl"

vec4 kernel(int x, int y) {
  ivec2 at = ivec2(x, y);
  vec4 move = fetch(2, ivec2(0)), state = fetch(3, at);
  vec2 direction = vec2(fetch(0, at).x, left_side(at, extent)) + move.z * state.zw;
  return vec4(state.xy + move.y * vec2(-direction.y, direction.x), direction);
}
