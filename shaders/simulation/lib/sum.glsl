// What the levels of a sum over the grid share. The first level makes what is summed:
//
//   PRODUCTS  a correction (source 0) times the residual (3), and times its own left-hand side;
//   NORMS     the squares of the residual (0) and of the problem's yardstick (1).
//
// Source 2 is then the diagonal. With LENGTHS, the last level turns the products into the next move of
// Chronopoulos and Gear's conjugate gradients (1989), given the move before in source 3.
#include "simulation/lib/solver.glsl"

PARAMS(Finer)

vec2 term(ivec2 at) {
#if defined(PRODUCTS)
  return fetch(2, at).x * fetch(0, at).x * vec2(fetch(3, at).x, left_side(at, ivec2(p.width, p.height)));
#elif defined(NORMS)
  vec2 residuals = fetch(2, at).x * vec2(fetch(0, at).x, fetch(1, at).w);
  return residuals * residuals;
#else
  return fetch(0, at).xy;
#endif
}

vec4 finish(vec2 sum) {
#ifdef LENGTHS
  // A move is its product, its length, the share of the last direction that it keeps, and curvature.
#ifdef FIRST
  vec4 before = vec4(0.0);
#else
  vec4 before = fetch(3, ivec2(0));
#endif
  float kept = per_diagonal(sum.x, before.x), curvature = sum.y - kept * kept * before.w;
  return curvature > 0.0 ? vec4(sum.x, sum.x / curvature, kept, curvature) : vec4(0.0);
#else
  return vec4(sum, 0.0, 0.0);
#endif
}
