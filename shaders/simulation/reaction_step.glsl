// One step of reaction-diffusion. Nothing flows through a closed edge.
#include "simulation/lib/gray_scott.glsl"

MAP_KERNEL(reaction_step, Reaction, 2) {
  return react_at(x, y, flushed(p.feed), flushed(p.kill));
}
