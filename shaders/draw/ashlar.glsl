// Rows of uneven height, with stones of uneven length. Some tall stones are laid as two thin ones, and one of
// those may be cut in two again.
#include "draw/lib/tiles.glsl"

#define MOST_STRAY 0.6f // How far a joint may lie past its lattice line, in cells.

STRUCT(Course) {
  Place place;
  Stretch stretch;
};

FORMULA float joint_position(Axis axis, Place place, uint key) {
  precise float position = MOST_STRAY * unit_value(scramble(line_hash(axis, place) + key));
  return position;
}

// Finds the two joints that a position lies between.
FORMULA Course between_joints(Axis axis, Place place, uint key) {
  float fraction = place.fraction;
  bool is_before = fraction < joint_position(axis, place, key);
  Course course;
  course.place = shift_place(axis, place, -to_int(is_before));
  float start = joint_position(axis, course.place, key);
  precise float along = (fraction + either(is_before, 1.0f, 0.0f)) - start;
  precise float span = (1.0f + joint_position(axis, next_cell(axis, course.place), key)) - start;
  course.stretch = stretch_of(along, span);
  return course;
}

// If `cuts`, cuts a stretch near its middle, and returns the part that has the pixel.
FORMULA Stretch cut_stretch(Stretch whole, bool cuts, uint hash) {
  precise float first = whole.span * either(cuts, 0.35f + 0.3f * unit_value(hash), 1.0f);
  precise float past = whole.along - first, rest = whole.span - first;
  bool is_second = (to_int(cuts) & to_int(past >= 0.0f)) != 0;
  return stretch_of(either(is_second, past, whole.along), either(is_second, rest, first));
}

KERNEL(ashlar, Tiles, 1) {
  Course row = between_joints(p.y, place_of(p.y, pixel_number(p.rows, y)), 0u);
  uint row_hash = line_hash(p.y, row.place);
  Course stone = between_joints(p.x, place_in_row(p, place_of(p.x, pixel_number(p.columns, x)), row.place), row_hash);
  uint hash = hash_pair(7u, line_hash(p.x, stone.place), row_hash);

  // The taller the row, the more of its stones are split.
  precise float split_chance = row.stretch.span - 0.7f;
  bool is_split = unit_value(hash) < split_chance;
  Stretch down = cut_stretch(row.stretch, is_split, scramble(hash + 1u));
  uint level = to_uint(down.along < row.stretch.along), level_hash = scramble(hash + 2u + level);
  bool is_cut = unit_value(level_hash) < either(is_split, 0.45f, 0.0f) * stone.stretch.span;
  Stretch across = cut_stretch(stone.stretch, is_cut, scramble(level_hash));
  return block_field(p, across, down, tile_id(p, stone.place, row.place, 2u * level + to_uint(across.along < stone.stretch.along)));
}
