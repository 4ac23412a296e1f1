// The Gray-Scott model (Pearson, "Complex patterns in a simple system", 1993). Sources 0 and 1 are
// U and V.
#ifndef GRAY_SCOTT_GLSL
#define GRAY_SCOTT_GLSL

#include "lib/map.glsl"

#define REACTION_TILE 64 // The side of the tile that a work group of the tuned shader holds.
#define REACTION_HALO 8  // The tile's margin. Each step makes one more ring of it invalid.

STRUCT(Reaction) {
  float du, dv, dt;
  float feed, kill; // Used unless maps give the rates.
  int steps;        // How many steps one dispatch of the tuned shader runs.
};

FORMULA float sum_of_four(float left, float right, float above, float below) {
  precise float sum = flushed(flushed(left + right) + flushed(above + below));
  return sum;
}

// The share of a cell that does not diffuse away in a step.
FORMULA float staying(float diffusion, float dt) {
  precise float share = 1.0f - 4.0f * (dt * diffusion);
  return share;
}

// A step of forward Euler, given the sums of the four neighbours. The terms are grouped so that
// only the reaction and the two new values change from step to step. The spreads and the inflow are
// derived from the rounded shares, so diffusion conserves mass, and U = 1, V = 0 is an exact fixed
// point. The decay is not folded into V's share, because patterns are too sensitive to that
// rounding.
FORMULA vec4 react(Reaction p, float u, float v, float u_sum, float v_sum, float feed, float kill) {
  float u_stays = staying(p.du, p.dt), v_stays = staying(p.dv, p.dt);
  precise float u_spread = (1.0f - u_stays) * 0.25f, v_spread = (1.0f - v_stays) * 0.25f;
  precise float u_kept = u_stays - flushed(p.dt * feed), inflow = u_stays - u_kept;
  precise float decay = flushed(p.dt * flushed(feed + kill));
  precise float reaction = flushed(flushed(flushed(p.dt * u) * v) * v);
  precise float next_u = flushed(flushed(u_kept * u) + flushed(u_spread * u_sum)) + flushed(inflow - reaction);
  precise float next_v = flushed(flushed(v_stays * v) + flushed(v_spread * v_sum)) + flushed(reaction - flushed(decay * v));
  return two(flushed(next_u), flushed(next_v));
}

#define cell_at(index, x, y) flushed(map_at(index, x, y))
#define neighbours_at(index, x, y) sum_of_four(cell_at(index, (x) - 1, y), cell_at(index, (x) + 1, y), cell_at(index, x, (y) - 1), cell_at(index, x, (y) + 1))
#define react_at(x, y, feed, kill) react(p, cell_at(0, x, y), cell_at(1, x, y), neighbours_at(0, x, y), neighbours_at(1, x, y), feed, kill)

#endif
