// Up to four fields of a cellular octave. For warped noise, the sources are the warp fields for x, y and z.
// Variants: OUTPUTS=1 | OUTPUTS=3
#include "noise/lib/cells.glsl"

#ifndef STYLE
#define STYLE Style(KIND_EUCLIDEAN, FEATURE_BORDER, 1, 1, 0, 1, 5, 5, 5, 0, 0, 0)
#endif

const Style style = STYLE;

PARAMS(CellFields)

#define POINT_NUMBERED(n) cell_point(style, p.lattice, table, across, down, deep, (n) % style.columns, (n) / style.columns % style.columns, (n) / (style.columns * style.columns))

RESULTS kernel(int x, int y) {
  vec3 warp = vec3(0.5);
  if (style.warped != 0)
    warp = vec3(source(0, x, y), source(1, x, y), style.volume != 0 ? source(2, x, y) : 0.5);
  Place across = locate_pixel(style.warped, p.lattice.x, pixel_number(p.columns, x), warp.x);
  Place down = locate_pixel(style.warped, p.lattice.y, pixel_number(p.rows, y), warp.y);
  Place deep = locate_pixel(style.warped, p.lattice.z, uint(p.slices.first), warp.z);
  Apart pixel = Apart(across.fraction, down.fraction, deep.fraction);

  int count = style.columns * style.columns * style.layers, nearest = 0;
  float least = 1e9;
  for (int n = 0; n < count; n++) {
    float gauge = cell_gauge(style, apart_from(style, POINT_NUMBERED(n), pixel));
    nearest = gauge < least ? n : nearest;
    least = min(least, gauge);
  }
  CellPoint point = POINT_NUMBERED(nearest);
  Apart own = apart_from(style, point, pixel);

  // The border can only be the first output.
  BorderGap gap = farthest_border();
  for (int n = 0; output_field(p.fields, 0) == CELL_BORDER && n < count; n++)
    gap = nearer_border(style, gap, own, least, apart_from(style, POINT_NUMBERED(n), pixel));

  float values[] = float[](border_distance(gap), point.id, place_in_cell(own.x), place_in_cell(own.y),
                           point_position(p.lattice.x, across, point.column, point.jitter.x, p.shift_x, p.per_cells_x),
                           point_position(p.lattice.y, down, point.row, point.jitter.y, p.shift_y, p.per_cells_y));
  return RESULTS(vec4(values[output_field(p.fields, 0)], values[output_field(p.fields, 1)], values[output_field(p.fields, 2)], values[output_field(p.fields, 3)]));
}
