// Moves the flow on by a pixel, and wears the bed down: by the stream power law, with the root of
// the flow times the slope, and where it is steeper than the talus. The surface follows the bed as far
// as it still drains. The sources are the surface, the bed, the grade, the softness, and the two results
// of terrain_share.glsl. It gives the surface, the bed and the flow.
#include "terrain/lib/terrain.glsl"

#define LARGE_RIVER 20.0f // The pixels that drain through one.
#define MOST_POWER 0.6f   // Of a pixel's slope that one pass may take.
#define CRUMBLING 0.06f   // The share of a slope past the talus that one pass takes.

MAP_KERNEL(terrain_erode, Level, 3) {
  float here = map_at(0, x, y), grade = map_at(2, x, y);
  Ring heights = ring_at(0, x, y);
  precise float flow = 1.0f + inflow(here, heights, ring_at(4, x, y));
  float slope = downhill_slope(here, heights);
  // The grade is random, so it serves as a grain in the rock too.
  precise float grain = 0.1f + 0.9f * grade * reciprocal(p.grade);
  precise float power = p.cutting * max(square_root(map_at(5, x, y)) - 1.0f, 0.0f) * grain + p.breaching * max(flow - LARGE_RIVER, 0.0f);
  precise float cut = min(power, MOST_POWER) * max(slope - grade, 0.0f) + CRUMBLING * p.effort * max(slope - p.talus, 0.0f);
  precise float worn = here - cut * map_at(3, x, y);
  float lowest = either(is_open_edge(p, x, y), SEA_LEVEL, lowest_draining(heights, grade));
  float bed = min(map_at(1, x, y), max(worn, lowest));
  return four(min(here, max(bed, lowest)), bed, flow, 0.0f);
}
