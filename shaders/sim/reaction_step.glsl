// One step of reaction-diffusion. Nothing flows through a closed edge.
#include "sim/lib/gray_scott.glsl"

vec4 kernel(int x, int y) {
  ivec2 at = ivec2(x, y), before = inside(at - 1, ivec2(p.wraps)), after = inside(at + 1, ivec2(p.wraps));
  vec2 neighbours = (fetch(0, ivec2(before.x, y)).xy + fetch(0, ivec2(after.x, y)).xy) +
                    (fetch(0, ivec2(x, before.y)).xy + fetch(0, ivec2(x, after.y)).xy);
  return vec4(react(fetch(0, at).xy, neighbours, rates_at(at)), 0.0, 0.0);
}
