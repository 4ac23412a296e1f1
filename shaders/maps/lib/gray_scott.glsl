// The Gray-Scott model (Pearson, "Complex patterns in a simple system", 1993). Sources 0 and 1 are
// U and V.
#ifndef GRAY_SCOTT_GLSL
#define GRAY_SCOTT_GLSL

#include "maps/lib/kernel.glsl"

#define REACTION_TILE 64 // Cells a side that a work group of the tuned shader holds,
#define REACTION_HALO 8  // of which each step spoils one more ring.

STRUCT(Reaction) {
  float du, dv, dt;
  float feed, kill; // Unless maps give them.
  int steps;        // Of one dispatch of the tuned shader.
};

FORMULA float sum_of_four(float left, float right, float above, float below) {
  precise float sum = flushed(flushed(left + right) + flushed(above + below));
  return sum;
}

FORMULA float euler_step(float value, float neighbours, float diffusion, float change, float dt) {
  precise float spread = flushed(flushed(diffusion) * flushed(neighbours - 4.0f * value));
  precise float next = flushed(value + flushed(dt * flushed(change + spread)));
  return next;
}

// The next U and V, given the sums of their four neighbours.
FORMULA vec4 react(Reaction p, float u, float v, float u_sum, float v_sum, float feed, float kill) {
  precise float reaction = flushed(flushed(u * v) * v);
  precise float u_change = flushed(flushed(feed * (1.0f - u)) - reaction);
  precise float v_change = flushed(reaction - flushed((feed + kill) * v));
  return two(euler_step(u, u_sum, p.du, u_change, p.dt), euler_step(v, v_sum, p.dv, v_change, p.dt));
}

#define cell_at(index, x, y) flushed(map_at(index, x, y))
#define neighbours_at(index, x, y) sum_of_four(cell_at(index, (x) - 1, y), cell_at(index, (x) + 1, y), cell_at(index, x, (y) - 1), cell_at(index, x, (y) + 1))
#define react_at(x, y, feed, kill) react(p, cell_at(0, x, y), cell_at(1, x, y), neighbours_at(0, x, y), neighbours_at(1, x, y), feed, kill)

#endif
