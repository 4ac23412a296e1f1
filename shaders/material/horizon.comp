// The tuned version of horizon.glsl, whose time goes to fetches. A thread computes a square of four pixels, so
// that one gather reads the first pixels of a step for all of them, and another reads the second pixels.
#include "lib/store.glsl"
#include "material/lib/horizon.glsl"

layout(local_size_x = HORIZON_THREADS, local_size_y = HORIZON_THREADS) in;
PARAMS(Horizon)

// In the order of textureGather's components.
const ivec2 corners[4] = ivec2[](ivec2(0, 1), ivec2(1, 1), ivec2(1, 0), ivec2(0, 0));

void main() {
  ivec2 first = 2 * ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(first, extent)))
    return;
  // A square that extends past the rectangle may read outside its source, but nothing uses those values.
  vec2 texel = 1.0 / vec2(textureSize(sources[0], 0)), centre = vec2(origins[0] + first + 1) * texel;
  vec4 here = textureGather(sources[0], centre), sums = vec4(0.0);
  for (int ray = 0; ray < RAYS; ray++) {
    vec2 across = vec2(p.rays[ray].across_x, p.rays[ray].across_y) * texel;
    vec4 steepest = vec4(0.0);
    for (int k = 0; k < RAY_STEPS; k++) {
      RayStep to = p.rays[ray].steps[k];
      vec2 at = centre + vec2(to.x, to.y) * texel;
      vec4 firsts = textureGather(sources[0], at), seconds = textureGather(sources[0], at + across);
#define STEEPER(i) max_else(slope_between(here.i, firsts.i, seconds.i, to), steepest.i)
      steepest = vec4(STEEPER(x), STEEPER(y), STEEPER(z), STEEPER(w));
    }
    sums = vec4(add_sky(sums.x, steepest.x), add_sky(sums.y, steepest.y), add_sky(sums.z, steepest.z), add_sky(sums.w, steepest.w));
  }
  for (int i = 0; i < 4; i++)
    if (all(lessThan(first + corners[i], extent)))
      store(first + corners[i], mean_sky(sums[i]));
}
