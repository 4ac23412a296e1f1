// What the kernels of src/steps/simulation/flow.c share. The grid is staggered: a cell's *flow* is the velocity
// through its right face, that through its lower face, and its pressure. Its *walls* are 1 or 0 for
// whether those two faces are open, 0, and 1 or 0 for whether it is fluid.
#ifndef SIM_FLUID_GLSL
#define SIM_FLUID_GLSL

#include "simulation/lib/field.glsl"

PARAMS(Flow)

#define WRAPS ivec2(p.wraps & 1, p.wraps >> 1)

// The flow is source 0. In a closed picture the last face is a wall, and stands for the first too.
vec2 centre_velocity(ivec2 at) {
  Cross cells = cross_at(at, extent);
  return 0.5 * (fetch(0, at).xy + vec2(fetch(0, cells.left).x, fetch(0, cells.up).y));
}

ivec2 neighbour(ivec2 at) {
  return inside(at, WRAPS);
}

// A place among a grid's samples. The cell is kept apart, so that the fraction keeps its digits.
struct Spot {
  ivec2 cell;
  vec2 fraction;
};

Spot spot_at(ivec2 at, vec2 offset) {
  vec2 size = vec2(extent);
  offset = mix(clamp(offset, -1.0 - vec2(at), size - 1.0 - vec2(at)), offset - size * round(offset / size), bvec2(WRAPS));
  return Spot(wrapped(at + ivec2(floor(offset)), extent * WRAPS), fract(offset));
}

// Lagrange's cubic through four samples. Bilinear advection would smear like a viscosity.
vec4 cubic_weights(float t) {
  return vec4(-t * (t - 1.0) * (t - 2.0) / 6.0, (t + 1.0) * (t - 1.0) * (t - 2.0) / 2.0,
              -(t + 1.0) * t * (t - 2.0) / 2.0, (t + 1.0) * t * (t - 1.0) / 6.0);
}

#endif
