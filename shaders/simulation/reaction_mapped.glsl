// A step of reaction-diffusion whose feed and kill are sources 2 and 3.
#include "simulation/lib/gray_scott.glsl"

MAP_KERNEL(reaction_mapped, Reaction, 2) {
  return react_at(x, y, map_at(2, x, y), map_at(3, x, y));
}
