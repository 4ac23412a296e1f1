// Like normal_map.glsl, for heights that do not tile. A border pixel uses a one-sided difference.
#include "material/lib/normal.glsl"
#include "lib/period.glsl"

STRUCT(Border) {
  int start, period; // The rectangle's first pixel, and the picture's period.
  int first, last;   // The border pixels. On an axis without borders, no pixel has these numbers.
};

STRUCT(NormalMapWithin) {
  Border across, along;
  float right, down;
  int component;
};

FORMULA float scaled_slope_within(Border border, int offset, float before, float centre, float after, float scale) {
  int at = border.start + offset;
  at -= periods_before(at, border.period) * border.period;
  bool is_first = at == border.first, is_last = at == border.last;
  precise float doubled = scale + scale;
  return scaled_slope(either(is_first, centre, before), either(is_last, centre, after), either(is_first != is_last, doubled, scale));
}

KERNEL(normal_map_within, NormalMapWithin, 1) {
  float centre = source(0, x, y);
  return normal_colour(scaled_slope_within(p.across, x, source(0, x - 1, y), centre, source(0, x + 1, y), p.right),
                       scaled_slope_within(p.along, y, source(0, x, y - 1), centre, source(0, x, y + 1), p.down), p.component);
}
