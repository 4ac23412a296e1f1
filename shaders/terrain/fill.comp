// The tuned version of terrain_fill, which repeats it `p.halo` times.
// Variants: WRAPS=0 | WRAPS=3
#include "terrain/lib/tile.glsl"

void main() {
  const int SURFACE = 0, BED = 1, GRADE = 2;
  ivec2 pixels[RUN];
  float surface[RUN], bed[RUN], grade[RUN];
  find_pixels(pixels);
  load_run(SURFACE, surface);
  load_run(BED, bed);
  load_run(GRADE, grade);
  for (int done = 0; done < p.halo; done++) {
    Ring heights[RUN];
    exchange(surface, heights);
    EACH_OF_RUN surface[i] = filled(surface[i], heights[i], bed[i], grade[i], is_open_edge(p, pixels[i].x, pixels[i].y));
  }
  store_run(target, surface);
}
