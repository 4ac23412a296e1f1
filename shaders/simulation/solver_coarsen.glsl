// The edges of a grid half as fine. From centre to centre, a coarse edge crosses half of its own cell,
// the face, and half of the next cell, as resistors in series. So a narrow gap stays as open as it is.
#include "simulation/lib/solver.glsl"

PARAMS(Finer)

vec4 edges_at(ivec2 at) {
  return all(lessThan(at, ivec2(p.width, p.height))) ? fetch(0, at) : vec4(0.0);
}

float weight_along(ivec2 at, int axis) {
  ivec2 along = axis == 0 ? ACROSS : DOWN, beside = along.yx, size = ivec2(p.width, p.height);
  ivec2 first = 2 * at, last = min(first + along, size - 1), next = wrapped(last + along, size);
  vec3 parts = vec3(edges_at(first)[axis], edges_at(last)[axis], edges_at(next)[axis]) +
               vec3(edges_at(first + beside)[axis], edges_at(last + beside)[axis], edges_at(next + beside)[axis]);
  // A wall inside a cell is something that this grid cannot see.
  vec2 halves = max(parts.xz, parts.y);
  return parts.y > 0.0 && extent[axis] > 1 ? 1.0 / (0.5 / halves.x + 1.0 / parts.y + 0.5 / halves.y) : 0.0;
}

vec4 kernel(int x, int y) {
  ivec2 at = ivec2(x, y);
  float leak = edges_at(2 * at).z + edges_at(2 * at + ACROSS).z + edges_at(2 * at + DOWN).z + edges_at(2 * at + 1).z;
  return vec4(weight_along(at, 0), weight_along(at, 1), leak, 0.0);
}
