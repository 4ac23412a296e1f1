// Octaves of any lattice noise, computed independently for each pixel. For warped noise, the sources are the
// warp fields for x, y and z.
#include "noise/lib/sites.glsl"

#ifndef STYLE
#define STYLE Style(KIND_EUCLIDEAN, FEATURE_EDGE, 1, 1, 0, 1, 4, 4, 4, 0, 0, 0)
#endif

const Style style = STYLE;

PARAMS(Sites)

Fold visit_lattice(Fold fold, Lattice lattice, uvec3 number, vec3 field) {
  Place across = locate_pixel(style.warped, lattice.x, number.x, field.x), top = locate_pixel(style.warped, lattice.y, number.y, field.y);
  Place deep = locate_pixel(style.warped, lattice.z, number.z, field.z);
  uint columns[MAX_WINDOW];
  for (int i = 0; i < style.columns; i++, across = next_cell(lattice.x, across))
    columns[i] = line_hash(lattice.x, across);

  for (int k = 0; k < style.layers; k++, deep = next_cell(lattice.z, deep)) {
    uint layer = style.volume != 0 ? line_hash(lattice.z, deep) : 0u;
    float dz = line_offset(deep.fraction, k, style.layers);
    Place down = top;
    for (int j = 0; j < style.rows; j++, down = next_cell(lattice.y, down)) {
      uint row = line_hash(lattice.y, down) ^ layer;
      float dy = line_offset(down.fraction, j, style.rows);
      for (int i = 0; i < style.columns; i++) {
        float dx = line_offset(across.fraction, i, style.columns);
        fold = visit_site(style, fold, make_site(style, table, columns[i] ^ row, dx, dz), dy);
      }
    }
  }
  return fold;
}

float kernel(int x, int y) {
  uvec3 number = uvec3(pixel_number(p.columns, x), pixel_number(p.rows, y), p.slices.first);
  vec3 field = vec3(0.5);
  if (style.warped != 0)
    field = vec3(source(0, x, y), source(1, x, y), style.volume != 0 ? source(2, x, y) : 0.5);
  float sum = first_sum(p.fold);
  for (int k = 0; k < p.octave_count; k++) {
    Fold fold = start_fold(style);
    for (int i = 0; i < style.lattices; i++)
      fold = visit_lattice(fold, p.octaves[k].lattices[i], number, field);
    sum = add_shaped(sum, end_fold(style, fold, p.octaves[k].scale, p.octaves[k].offset), p.fold);
  }
  return sum;
}
