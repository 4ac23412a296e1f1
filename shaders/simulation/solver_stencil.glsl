// From edges to a stencil, or to the DIAGONAL, or to the LEAK's share of that.
#include "simulation/lib/solver.glsl"

vec4 kernel(int x, int y) {
  Cross cells = cross_at(ivec2(x, y), extent);
  vec4 own = fetch(0, ivec2(x, y));
  vec4 weights = vec4(fetch(0, cells.left).x, own.x, fetch(0, cells.up).y, own.y);
  float diagonal = dot(weights, vec4(1.0)) + own.z;
#if defined(DIAGONAL)
  return vec4(diagonal);
#elif defined(LEAK)
  return vec4(per_diagonal(own.z, diagonal));
#else
  return weights * per_diagonal(1.0, diagonal);
#endif
}
