// The kernels of one level of erosion, in the order in which src/steps/terrain/erosion.c runs them.
#include "lib/random.glsl"
#include "terrain/lib/wear.glsl"

// Adds a level's own detail to the surface of the coarser level. The inputs from COARSE_HEIGHTS on
// are enlarged from that level. Returns the new heights, called the ground, and the flow in this
// level's pixels.
KERNEL(terrain_refine, Level, 2) {
  const int HEIGHTS = 0, SOFTNESS = 1, COARSE_HEIGHTS = 2, SMOOTH_SURFACE = 3, NEAREST_SURFACE = 4, FLOW = 5, SEDIMENT = 6;
  precise float effort = p.effort * map_at(SOFTNESS, x, y);
  // The catchment has four times as many pixels, and the river is twice as many pixels wide.
  precise float flow = max(map_at(FLOW, x, y) * 2.0f, 1.0f);
  float coarse = map_at(SMOOTH_SURFACE, x, y);

  // Water and sediment have smoothed away the detail under them.
  precise float smoothing = 0.4f + flow * 0.02f + max(map_at(SEDIMENT, x, y), 0.0f) * (0.3f * p.side);
  precise float detail = (map_at(HEIGHTS, x, y) - map_at(COARSE_HEIGHTS, x, y)) * reciprocal(1.0f + smoothing * effort);
  // Bumps make gullies branch, where a smooth slope would give parallel ones.
  precise float bump = (unit_value(hash_pair(p.key, to_uint(x), to_uint(y))) - 0.5f) * downhill_slope(coarse, ring_at(SMOOTH_SURFACE, x, y));
  // Smooth enlargement would dam a river that is one pixel wide, so a river's pixels are lowered
  // towards the nearest coarse pixel.
  precise float river = 1.0f - reciprocal(1.0f + flow * 0.005f);
  precise float ground = coarse + detail + (bump + min(map_at(NEAREST_SURFACE, x, y) - coarse, 0.0f) * river) * effort;
  return two(ground, flow);
}

KERNEL(terrain_settle, Level, 1) {
  const int GROUND = 0, SOFTNESS = 1;
  return settled(p, map_at(GROUND, x, y), ring_at(GROUND, x, y), map_at(SOFTNESS, x, y));
}

// How far the surface starts above the coarser surface, as a slope in heights per longest side. If
// the new detail makes a dam higher than this, a pit is left behind the dam.
#define HEADROOM 64.0f

// Starts a level, and returns three maps. The bed is the solid ground, raised to at least the
// outlet's height. The surface is the bed with its pits filled, so that water drains from every
// pixel. It starts too high, and terrain_fill lowers it. The grade is the least downhill slope that
// water needs in order to leave a pixel. The input LEAST is the minimum of the original heights
// that each pixel covers, and LOWEST is the minimum of the whole map. Pixels that reach LOWEST are
// outlets, where water leaves.
KERNEL(terrain_start, Level, 3) {
  const int GROUND = 0, COARSE_SURFACE = 1, LEAST = 2, LOWEST = 3;
  float outlet = source_far(LOWEST, 0, 0);
  bool is_outlet = map_at(LEAST, x, y) <= outlet;
  // The grade is random, because a uniform one would lead water over a plain in straight lines.
  float luck = unit_value(hash_pair(p.key + 1u, to_uint(x), to_uint(y)));
  precise float grade = max(p.grade * (0.15f + 2.5f * luck * luck), LEAST_SLOPE);
  precise float above = map_at(COARSE_SURFACE, x, y) + HEADROOM * reciprocal(p.side);
  float bed = max(map_at(GROUND, x, y), outlet);
  return three(either(is_outlet, outlet, bed), either(is_outlet, outlet, max(bed, above)), grade);
}

KERNEL(terrain_fill, Level, 1) {
  const int SURFACE = 0, BED = 1, GRADE = 2;
  return filled(map_at(SURFACE, x, y), ring_at(SURFACE, x, y), map_at(BED, x, y), map_at(GRADE, x, y), is_open_edge(p, x, y));
}

// A pixel's row and column fit in the low 30 bits of one float. Adding this makes that a normal
// number, whose bits every device preserves.
#define PLACE_BIAS 0x00800000u

FORMULA int step_place(int at, int last) {
  return at < 0 ? last : at > last ? 0 : at;
}

// Prepares for terrain_leap, which follows each pixel's path downstream. Each path, or stretch of
// river, starts as one step in the steepest downhill direction.
KERNEL(terrain_route, Level, 3) {
  const int SURFACE = 0, BED = 1, GRADE = 2;
  float here = map_at(SURFACE, x, y), grade = map_at(GRADE, x, y);
  float steepest = 0.0f, rise = 0.0f;
  int across = 0, down = 0;
  UNROLLED for (int i = 0; i < 9; i++) {
    float there = map_at(SURFACE, x + i % 3 - 1, y + i / 3 - 1);
    bool is_diagonal = i % 2 == 0;
    precise float slope = (here - there) * (is_diagonal ? 0.5f * DIAGONAL : 1.0f);
    // The rise is computed as a difference of two heights, so that rises add up without rounding.
    precise float least_rise = min(here, there + grade * (is_diagonal ? DIAGONAL : 1.0f)) - there;
    bool is_steeper = (to_int(slope > steepest) & to_int(!is_open_edge(p, x, y))) != 0;
    steepest = either(is_steeper, slope, steepest);
    rise = either(is_steeper, least_rise, rise);
    across = is_steeper ? i % 3 - 1 : across;
    down = is_steeper ? i / 3 - 1 : down;
  }
  uint end = to_uint(step_place(y + down, p.last_y) << p.column_bits | step_place(x + across, p.last_x));
  return three(uintBitsToFloat(end + PLACE_BIAS), either(steepest > 0.0f, map_at(BED, x, y), here), rise);
}

// Pointer jumping: doubles the length of each pixel's stretch of river. A stretch is stored in three
// maps: the place of its downstream end, the lowest surface from which water clears the bed along
// the stretch, and the minimum rise from the end to the pixel.
KERNEL(terrain_leap, Level, 3) {
  const int END = 0, SURFACE = 1, RISE = 2;
  int end = to_int(floatBitsToUint(map_at(END, x, y)) - PLACE_BIAS);
  int column = end & ((1 << p.column_bits) - 1), row = end >> p.column_bits;
  precise float past_next = source_far(SURFACE, column, row) + map_at(RISE, x, y);
  precise float rise = source_far(RISE, column, row) + map_at(RISE, x, y);
  return three(source_far(END, column, row), max(map_at(SURFACE, x, y), past_next), rise);
}

// Returns each pixel's flow_share and spread_flow. Only fragment shaders run this kernel and the next
// as two passes: stream.comp and native/wear.c join them.
KERNEL(terrain_share, Level, 2) {
  const int SURFACE = 0, FLOW = 1;
  float flow = map_at(FLOW, x, y);
  return two(flow_share(flow, outflow_weight(map_at(SURFACE, x, y), ring_at(SURFACE, x, y))), spread_flow(flow, ring_at(FLOW, x, y)));
}

// Advances the flow by one pixel, and erodes the bed. Returns the surface, the bed and the flow.
KERNEL(terrain_erode, Level, 3) {
  const int SURFACE = 0, BED = 1, GRADE = 2, SOFTNESS = 3, SHARE = 4, SPREAD = 5;
  float here = map_at(SURFACE, x, y), grade = map_at(GRADE, x, y);
  Ring heights = ring_at(SURFACE, x, y);
  float flow = gathered_flow(here, heights, ring_at(SHARE, x, y));
  float power = stream_power(p, square_root(map_at(SPREAD, x, y)), grade);
  float worn = worn_height(p, here, downhill_slope(here, heights), power, flow, grade, map_at(SOFTNESS, x, y));
  return eroded(here, worn, wear_limit(heights, grade, is_open_edge(p, x, y)), map_at(BED, x, y), flow);
}

// Returns the depth of sediment after a level: the earlier depth, plus how far the level's final
// surface lies above its initial ground.
KERNEL(terrain_cover, Level, 1) {
  const int SURFACE = 0, GROUND = 1, SEDIMENT = 2;
  precise float depth = max(map_at(SEDIMENT, x, y), 0.0f) + (map_at(SURFACE, x, y) - map_at(GROUND, x, y));
  return either(depth > 1e-9f, depth, 0.0f);
}

STRUCT(Finish) {
  float sea, range;
  float amount;    // The share of the erosion that is applied.
  float per_pixel; // 2^16 over the count of pixels.
};

// Maps a value that is at least 0 into 0..1. The result is 0.5 when the value is `middle`.
FORMULA float saturated(float value, float middle) {
  precise float share = value * reciprocal(value + middle);
  return clamped(share, 0.0f, 1.0f);
}

// Returns the results of erosion: heights, flow, sediment and wear. The sea bed stays as it was.
KERNEL(terrain_finish, Finish, 4) {
  const int ORIGINAL = 0, RESCALED = 1, SURFACE = 2, FLOW = 3, SEDIMENT = 4;
  float before = map_at(RESCALED, x, y);
  float after = either(p.amount < 1.0f, lerp(before, map_at(SURFACE, x, y), p.amount), map_at(SURFACE, x, y));
  precise float height = flushed(flushed(p.sea) + (after - SEA_LEVEL) * p.range);
  precise float drained = 1.0f + (map_at(FLOW, x, y) - 1.0f) * p.per_pixel;
  precise float flow = logarithm_2(drained) * 0.0625f;
  precise float sediment = map_at(SEDIMENT, x, y) * p.amount, wear = before - after;
  bool is_changed = before > SEA_LEVEL && after != before;
  return four(either(is_changed, height, flushed(map_at(ORIGINAL, x, y))), clamped(flow, 0.0f, 1.0f), saturated(sediment, 0.02f),
              saturated(max(wear, 0.0f), 0.1f));
}
