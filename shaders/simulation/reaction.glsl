// One step of reaction-diffusion. Nothing flows through a closed edge.
#include "simulation/lib/gray_scott.glsl"

KERNEL(reaction_step, Reaction, 2) {
  return react_at(x, y, flushed(p.feed), flushed(p.kill));
}

// The same step, where maps give the feed and the kill.
KERNEL(reaction_mapped, Reaction, 2) {
  const int FEED_MAP = 2, KILL_MAP = 3;
  return react_at(x, y, map_at(FEED_MAP, x, y), map_at(KILL_MAP, x, y));
}
