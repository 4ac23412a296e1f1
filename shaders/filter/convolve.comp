// The tuned version of convolve.glsl. Each thread computes a run of pixels that lie one tap apart. It keeps
// their inputs in registers, so it fetches each value once instead of once per tap.
#include "filter/lib/convolve.glsl"
#include "lib/store.glsl"

#ifndef RADIUS
#define RADIUS 8
#endif
#define RUN CONVOLVE_RUN
#define ACROSS CONVOLVE_ACROSS
#define ALONG CONVOLVE_ALONG

layout(local_size_x = ACROSS, local_size_y = ALONG) in;
PARAMS(Convolve)

void main() {
  ivec2 stride = ivec2(p.step_x, p.step_y);
  int spacing = p.step_x + p.step_y;
  bool horizontal = p.step_x != 0;
  ivec2 thread = ivec2(gl_LocalInvocationID.xy), group = ivec2(gl_WorkGroupID.xy);
  int across = (horizontal ? group.y : group.x) * ACROSS + thread.x;
  int run = (horizontal ? group.x : group.y) * ALONG + thread.y;
  int along = run / spacing * (spacing * RUN) + run % spacing;
  ivec2 first = horizontal ? ivec2(along, across) : ivec2(across, along);
  if (any(greaterThanEqual(first, extent)))
    return;

  // A run that extends past the rectangle fetches outside its source, but nothing reads those results.
  float window[RUN + 2 * RADIUS];
  for (int i = 0; i < RUN + 2 * RADIUS; i++) {
    ivec2 tap = first + (i - RADIUS) * stride;
    window[i] = source(0, tap.x, tap.y);
  }
  for (int i = 0; i < RUN; i++) {
    float sum = 0.0f;
    for (int k = RADIUS; k > 0; k--)
      sum = add_taps(sum, p.weights[k].x, window[RADIUS + i - k], window[RADIUS + i + k]);
    store(first + i * stride, add_centre(sum, p.weights[0].x, window[RADIUS + i]));
  }
}
