// The results of erosion: heights, flow, sediment and wear. The sources are the heights as they came
// and as they were rescaled, the surface, the flow and the depth of sediment. The sea bed stays as it was.
#include "terrain/lib/terrain.glsl"

STRUCT(Finish) {
  float sea, range;
  float amount;    // Of the change.
  float per_pixel; // 2^16 over the count of pixels.
};

// From 0 towards 1, and a half at `middle`.
FORMULA float saturated(float value, float middle) {
  precise float share = value * reciprocal(value + middle);
  return clamped(share, 0.0f, 1.0f);
}

MAP_KERNEL(terrain_finish, Finish, 4) {
  float before = map_at(1, x, y);
  float after = either(p.amount < 1.0f, lerp(before, map_at(2, x, y), p.amount), map_at(2, x, y));
  precise float height = flushed(flushed(p.sea) + (after - SEA_LEVEL) * p.range);
  precise float drained = 1.0f + (map_at(3, x, y) - 1.0f) * p.per_pixel;
  precise float flow = logarithm_2(drained) * 0.0625f;
  precise float sediment = map_at(4, x, y) * p.amount, wear = before - after;
  bool is_changed = before > SEA_LEVEL && after != before;
  return four(either(is_changed, height, flushed(map_at(0, x, y))), clamped(flow, 0.0f, 1.0f), saturated(sediment, 0.02f),
              saturated(max(wear, 0.0f), 0.1f));
}
