// Sums four maps at once, in an order that depends only on their size. Each level is a quarter as wide and a
// quarter as high as the previous one. Each of its pixels adds 16 pixels, spread evenly over that level.
#include "engine/lib/sums.glsl"

FORMULA vec4 fold_at(Folding p, MapInput a, MapInput b, MapInput c, MapInput d, int x, int y) {
  vec4 sums = four(0.0f, 0.0f, 0.0f, 0.0f);
  UNROLLED for (int i = 0; i < SUMS_FOLD * SUMS_FOLD; i++) {
    int column = x + i % SUMS_FOLD * folded_side(p.width), row = y + i / SUMS_FOLD * folded_side(p.height);
    bool inside = (to_int(column < p.width) & to_int(row < p.height)) != 0;
    column = at_most(column, p.width - 1);
    row = at_most(row, p.height - 1);
    sums = add_terms(sums, four(read_map(a, column, row), read_map(b, column, row), read_map(c, column, row), read_map(d, column, row)), inside);
  }
  return sums;
}

KERNEL(sums_fold, Folding, 4) {
  return fold_at(p, map_input(0), map_input(1), map_input(2), map_input(3), x, y);
}

// Computes the last level, and writes the four maps' sums as a row of four pixels.
KERNEL(sums_collect, Folding, 1) {
  vec4 sums = fold_at(p, map_input(0), map_input(1), map_input(2), map_input(3), 0, 0);
  return x == 0 ? sums.x : x == 1 ? sums.y : x == 2 ? sums.z : sums.w;
}
