// The tuned version of terrain_settle, which repeats it `p.halo` times.
// Variants: WRAPS=0 | WRAPS=3
#include "terrain/lib/tile.glsl"

void main() {
  const int GROUND = 0, SOFTNESS = 1;
  ivec2 pixels[RUN];
  float ground[RUN], softness[RUN];
  find_pixels(pixels);
  load_run(GROUND, ground);
  load_run(SOFTNESS, softness);
  for (int done = 0; done < p.halo; done++) {
    Ring heights[RUN];
    exchange(ground, heights);
    EACH_OF_RUN ground[i] = settled(p, ground[i], heights[i], softness[i]);
  }
  store_run(target, ground);
}
