// Woven threads. A tile is a *float*: the stretch of one thread that shows between the places where it passes
// under others. A lattice cell is one repeat of the weave, with `threads` threads each way.
#include "draw/lib/tiles.glsl"

#define PHASE_BITS 4
#define MOST_THREADS 8

FORMULA int entry_at(uint entries, int phase) {
  return to_int((entries >> to_uint(PHASE_BITS * phase)) & 15u);
}

KERNEL(weave, Tiles, 1) {
  Place column = place_of(p.x, pixel_number(p.columns, x)), row = place_of(p.y, pixel_number(p.rows, y));
  precise float across = column.fraction * to_float(p.threads), down = row.fraction * to_float(p.threads);
  int i = to_int(across), j = to_int(down), turn = j + i * (p.threads - p.shift);
  precise float repeats = (to_float(turn) + 0.5f) * p.per_threads;
  int phase = turn - to_int(repeats) * p.threads;
  bool is_upright = phase < p.over;

  precise float right = across - to_float(i), below = down - to_float(j);
  precise float along = either(is_upright, below, right) + to_float(entry_at(p.float_starts, phase));
  Stretch length_wise = stretch_of(along, to_float(entry_at(p.float_lengths, phase)));
  Stretch cross_wise = stretch_of(either(is_upright, right, below), 1.0f);
  float from_end = stretch_margin(length_wise, either(is_upright, p.height, p.width));
  float from_side = stretch_margin(cross_wise, either(is_upright, p.width, p.height));

  uint thread = is_upright ? line_hash(p.x, column) : line_hash(p.y, row);
  float id = unit_value(hash_pair(to_uint(is_upright), thread, to_uint(is_upright ? i : j)));
  float value = tile_value(p, inside_corner(p, p.corner, from_end, from_side), min(from_end, from_side));
  return either(p.field == TILE_UPRIGHT, either(is_upright, 1.0f, 0.0f), tile_field(p, value, id, stretch_share(length_wise), cross_wise.along));
}
