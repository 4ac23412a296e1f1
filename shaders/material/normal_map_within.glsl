// As normal_map.glsl, for heights that end: a pixel on the border takes its slope from the inside.
#include "material/lib/normal.glsl"
#include "lib/period.glsl"

STRUCT(Border) {
  int start, period; // Of the rectangle, and of the plane.
  int first, last;   // The pixels on the border. They are out of reach on an axis that does not end.
};

STRUCT(NormalMapWithin) {
  Border across, along;
  float right, down;
  int component;
};

FORMULA float lean_within(Border border, int offset, float before, float centre, float after, float scale) {
  int at = border.start + offset;
  at -= periods_before(at, border.period) * border.period;
  bool is_first = at == border.first, is_last = at == border.last;
  precise float doubled = scale + scale;
  return lean(either(is_first, centre, before), either(is_last, centre, after), either(is_first != is_last, doubled, scale));
}

KERNEL(normal_map_within, NormalMapWithin, 1) {
  float centre = source(0, x, y);
  return normal_colour(lean_within(p.across, x, source(0, x - 1, y), centre, source(0, x + 1, y), p.right),
                       lean_within(p.along, y, source(0, x, y - 1), centre, source(0, x, y + 1), p.down), p.component);
}
