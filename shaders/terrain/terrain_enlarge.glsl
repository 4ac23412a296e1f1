// Source 0 at a larger size: by Catmull and Rom's cubic, and as its nearest pixel. It is read at
// places that stray at random, which bends the valleys that ran straight along the coarser grid.
#include "lib/random.glsl"
#include "terrain/lib/resize.glsl"

FORMULA float cubic_weight(int tap, float share) {
  precise float t = tap < 2 ? share : 1.0f - share;
  precise float inner = 1.0f + (t * t) * (1.5f * t - 2.5f);
  precise float outer = t * (t * (1.0f - 0.5f * t) - 0.5f);
  return tap == 1 || tap == 2 ? inner : outer;
}

// The clamp is for closed edges, and for maps so narrow that one period is not enough.
FORMULA int tap_place(int at, int side, int wraps) {
  int period = side * wraps;
  at += at < 0 ? period : 0;
  at -= at >= side ? period : 0;
  at = at < 0 ? 0 : at;
  return at < side ? at : side - 1;
}

#define tap_column(column) tap_place(column, p.width, p.wraps & 1)
#define tap_row(row) tap_place(row, p.height, p.wraps >> 1)

// A place, as the pixel above and left of it, and the way on to the next.
STRUCT(Between) {
  int left, top;
  float across, down;
};

FORMULA Between between_pixels(float x, float y) {
  Between at;
  at.left = floor_to_int(x);
  at.top = floor_to_int(y);
  precise float across = x - to_float(at.left), down = y - to_float(at.top);
  at.across = across;
  at.down = down;
  return at;
}

MAP_KERNEL(terrain_enlarge, Resize, 2) {
  precise float at_x = (to_float(x) + 0.5f) * p.ratio_x - 0.5f, at_y = (to_float(y) + 0.5f) * p.ratio_y - 0.5f;
  Between at = between_pixels(at_x, at_y);
  UNROLLED for (int i = 0; i < 4; i++) {
    uint hash = hash_pair(p.key, to_uint(tap_column(at.left + i % 2)), to_uint(tap_row(at.top + i / 2)));
    precise float weight = p.warp * (i % 2 == 0 ? 1.0f - at.across : at.across) * (i / 2 == 0 ? 1.0f - at.down : at.down);
    at_x = at_x + weight * (unit_value(hash) - 0.5f);
    at_y = at_y + weight * (unit_value(hash << 16) - 0.5f);
  }
  at = between_pixels(at_x, at_y);
  float nearest = source_far(0, tap_column(at.left + to_int(at.across >= 0.5f)), tap_row(at.top + to_int(at.down >= 0.5f)));
  precise float sum = 0.0f;
  UNROLLED for (int i = 0; i < 16; i++) {
    float value = source_far(0, tap_column(at.left + i % 4 - 1), tap_row(at.top + i / 4 - 1));
    sum = sum + (cubic_weight(i % 4, at.across) * cubic_weight(i / 4, at.down)) * (value - nearest);
  }
  precise float cubic = nearest + sum;
  return two(cubic, nearest);
}
