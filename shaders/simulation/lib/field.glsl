// Reading the grids of a simulation.
#ifndef SIM_FIELD_GLSL
#define SIM_FIELD_GLSL

#include "simulation/lib/params.glsl"

#define fetch(index, at) texelFetch(sources[index], origins[index] + (at), 0)

const ivec2 ACROSS = ivec2(1, 0), DOWN = ivec2(0, 1);

// For a cell that is at most one period outside.
ivec2 wrapped(ivec2 at, ivec2 size) {
  return at + size * (ivec2(lessThan(at, ivec2(0))) - ivec2(greaterThanEqual(at, size)));
}

// Wraps the axes where `wraps` is 1, and clamps the others.
ivec2 inside(ivec2 at, ivec2 wraps) {
  return clamp(wrapped(at, extent * wraps), ivec2(0), extent - 1);
}

// The cells to the left and right of one, and above and below it. They always wrap, so a wall is a
// weight of zero.
struct Cross {
  ivec2 left, right, up, down;
};

Cross cross_at(ivec2 at, ivec2 size) {
  ivec2 before = wrapped(at - 1, size), after = wrapped(at + 1, size);
  return Cross(ivec2(before.x, at.y), ivec2(after.x, at.y), ivec2(at.x, before.y), ivec2(at.x, after.y));
}

#define around(index, cells) vec4(fetch(index, cells.left).x, fetch(index, cells.right).x, fetch(index, cells.up).x, fetch(index, cells.down).x)

#endif
