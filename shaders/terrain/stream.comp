// Runs terrain_share and terrain_erode as one pass, and repeats that `p.halo` / 2 times.
// Variants: OUTPUTS=3 WRAPS=0 | OUTPUTS=3 WRAPS=3
#include "terrain/lib/tile.glsl"

void main() {
  const int SURFACE = 0, BED = 1, GRADE = 2, SOFTNESS = 3, FLOW = 4;
  ivec2 pixels[RUN];
  float surface[RUN], bed[RUN], grade[RUN], softness[RUN], flow[RUN];
  find_pixels(pixels);
  load_run(FLOW, flow);
  load_run(SURFACE, surface);
  load_run(GRADE, grade);
  load_run(SOFTNESS, softness);
  load_run(BED, bed);
  for (int done = 0; done < p.halo / 2; done++) {
    Ring heights[RUN], around[RUN];
    float power[RUN], share[RUN], worn[RUN];
    exchange(flow, around);
    EACH_OF_RUN power[i] = stream_power(p, square_root(spread_flow(flow[i], around[i])), grade[i]);
    exchange(surface, heights);
    EACH_OF_RUN share[i] = flow_share(flow[i], outflow_weight(surface[i], heights[i]));
    exchange(share, around);
    EACH_OF_RUN flow[i] = gathered_flow(surface[i], heights[i], around[i]);
    EACH_OF_RUN worn[i] = worn_height(p, surface[i], downhill_slope(surface[i], heights[i]), power[i], flow[i], grade[i], softness[i]);
    EACH_OF_RUN {
      float limit = wear_limit(heights[i], grade[i], is_open_edge(p, pixels[i].x, pixels[i].y));
      vec4 land = eroded(surface[i], worn[i], limit, bed[i], flow[i]);
      surface[i] = land.x;
      bed[i] = land.y;
    }
  }
  store_run(target, surface);
  store_run(second_target, bed);
  store_run(third_target, flow);
}
