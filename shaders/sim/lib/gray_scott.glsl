// The Gray-Scott model (Pearson, "Complex patterns in a simple system", 1993). A cell is (U, V).
// Source 0 is the state, and with MAPS sources 1 and 2 vary the feed and the kill.
#include "sim/lib/field.glsl"

PARAMS(Reaction)

vec2 rates_at(ivec2 at) {
#ifdef MAPS
  vec2 maps = clamp(vec2(fetch(1, at).x, fetch(2, at).x), 0.0, 1.0);
  return vec2(p.feed, p.kill) + maps * vec2(p.feed_span, p.kill_span);
#else
  return vec2(p.feed, p.kill);
#endif
}

// One step of forward Euler, given the sum of the four neighbours.
vec2 react(vec2 cell, vec2 neighbours, vec2 rates) {
  float reaction = cell.x * cell.y * cell.y;
  vec2 change = vec2(rates.x * (1.0 - cell.x) - reaction, reaction - (rates.x + rates.y) * cell.y);
  return cell + p.dt * (change + vec2(p.du, p.dv) * (neighbours - 4.0 * cell));
}
