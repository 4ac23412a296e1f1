// Starts the stretches of terrain_leap.glsl, each as one step down the surface (source 0). Sources 1
// and 2 are the bed and the grade.
#include "terrain/lib/terrain.glsl"

FORMULA int step_place(int at, int last) {
  return at < 0 ? last : at > last ? 0 : at;
}

MAP_KERNEL(terrain_route, Level, 4) {
  float here = map_at(0, x, y), grade = map_at(2, x, y);
  float steepest = 0.0f, rise = 0.0f;
  int across = 0, down = 0;
  UNROLLED for (int i = 0; i < 9; i++) {
    float there = map_at(0, x + i % 3 - 1, y + i / 3 - 1);
    bool is_diagonal = i % 2 == 0;
    precise float slope = (here - there) * (is_diagonal ? 0.5f * DIAGONAL : 1.0f);
    // As the difference of two heights, a rise adds to others without rounding.
    precise float least_rise = min(here, there + grade * (is_diagonal ? DIAGONAL : 1.0f)) - there;
    bool is_steeper = (to_int(slope > steepest) & to_int(!is_open_edge(p, x, y))) != 0;
    steepest = either(is_steeper, slope, steepest);
    rise = either(is_steeper, least_rise, rise);
    across = is_steeper ? i % 3 - 1 : across;
    down = is_steeper ? i / 3 - 1 : down;
  }
  return four(to_float(step_place(x + across, p.last_x)), to_float(step_place(y + down, p.last_y)),
              either(steepest > 0.0f, map_at(1, x, y), here), rise);
}
