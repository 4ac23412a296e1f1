// Code that all patterns share. The tiles lie on a fixed-point lattice, so they are as precise far from the
// origin as near it. Lengths are in pixels.
#ifndef TILES_GLSL
#define TILES_GLSL

#include "draw/lib/edge.glsl"
#include "lib/lattice.glsl"
#include "lib/random.glsl"

// The CPU gets a specialised loop for each of the first four values of `field`, which skips the others' work.
#define SPECIALIZED_MEMBER field
#define SPECIALIZED_VALUES(inputs) 4

#define TILE_VALUE 0
#define TILE_ID 1
#define TILE_U 2
#define TILE_V 3
#define TILE_UPRIGHT 4 // Only a weave has this.

// A corner between two edges, described by the cosine of the angle between their normals.
STRUCT(Corner) {
  float cosine, per_sine_squared;
  float unused_1, unused_2;
};

STRUCT(Tiles) {
  Span columns, rows;
  Axis x, y;
  Corner corner, tip;  // Only a hexagon has a tip.
  float width, height; // The size of a lattice cell.
  float half_gap, bevel, per_bevel, radius;
  uint offset; // Each row's shift from the row above, in units of 2^-32 cells.
  int is_random, is_checker;
  float slant;                  // Converts a slanted edge's line equation to pixels.
  float plank_length, per_plank_length; // In plank widths.
  float even_split, odd_split;          // For a bond: where a cell's second brick starts, in those rows.
  int threads, over, shift;             // For a weave.
  float per_threads;
  uint float_starts, float_lengths; // For each phase of a weave, in threads: how far back its float starts, and its length.
  int field;
};

// Applies the row's offset to a pixel's column position.
FORMULA Place place_in_row(Tiles tiles, Place column, Place row) {
  uint random_offset = (row.cell | row.high) == 0u ? 0u : scramble(line_hash(tiles.y, row));
  uint shift = 0u - (random_offset * to_uint(tiles.is_random) + row.cell * tiles.offset);
  precise float moved = column.fraction + to_float(to_int(shift >> 8)) * (1.0f / 16777216.0f);
  precise float rest = moved - 1.0f;
  Place next = next_cell(tiles.x, column);
  column.cell = moved < 1.0f ? column.cell : next.cell;
  column.high = moved < 1.0f ? column.high : next.high;
  column.fraction = moved < 1.0f ? moved : rest;
  return column;
}

// Returns how far a pixel lies inside a tile's rounded corner. `first` and `second` are the pixel's distances
// from the centre lines of the corner's two joints.
FORMULA float inside_corner(Tiles tiles, Corner corner, float first, float second) {
  precise float a = (tiles.radius + tiles.half_gap) - first;
  precise float b = (tiles.radius + tiles.half_gap) - second;
  precise float beside_a = b - corner.cosine * a;
  precise float beside_b = a - corner.cosine * b;
  precise float squared = a * a + beside_a * beside_a * corner.per_sine_squared;
  precise float inside = tiles.radius - either(min(beside_a, beside_b) > 0.0f, square_root(squared), max(a, b));
  return inside;
}

// Returns the neighbouring tile's contribution, which matters where a joint is narrower than a pixel. `joint`
// is the pixel's distance from the centre line of the nearest joint.
FORMULA float value_beyond(Tiles tiles, float joint) {
  precise float inside = -joint - tiles.half_gap;
  return edge_value(inside, tiles.bevel, tiles.per_bevel);
}

FORMULA float tile_value(Tiles tiles, float inside, float joint) {
  precise float value = edge_value(inside, tiles.bevel, tiles.per_bevel) + value_beyond(tiles, joint);
  return min(value, 1.0f);
}

// `which` distinguishes tiles that share a cell.
FORMULA float tile_id(Tiles tiles, Place column, Place row, uint which) {
  return unit_value(hash_pair(which, line_hash(tiles.x, column), line_hash(tiles.y, row)));
}

FORMULA float tile_field(Tiles tiles, float value, float id, float u, float v) {
  float place = clamped(either(tiles.field == TILE_U, u, v), 0.0f, 1.0f);
  return either(tiles.field == TILE_VALUE, value, either(tiles.field == TILE_ID, id, place));
}

// Where a pixel lies along one side of a rectangular tile, and that side's length. Both are in cells.
STRUCT(Stretch) {
  float along, span;
};

FORMULA Stretch stretch_of(float along, float span) {
  Stretch stretch;
  stretch.along = along;
  stretch.span = span;
  return stretch;
}

// The distance to the nearer end, in pixels.
FORMULA float stretch_margin(Stretch stretch, float cell) {
  precise float rest = stretch.span - stretch.along;
  precise float margin = min(stretch.along, rest) * cell;
  return margin;
}

FORMULA float stretch_share(Stretch stretch) {
  precise float share = stretch.along * reciprocal(stretch.span);
  return share;
}

FORMULA float block_field(Tiles tiles, Stretch across, Stretch down, float id) {
  float from_end = stretch_margin(across, tiles.width), from_bed = stretch_margin(down, tiles.height);
  precise float room = 0.5f * min(across.span * tiles.width, down.span * tiles.height) - tiles.half_gap;
  tiles.radius = clamped(room, 0.0f, tiles.radius);
  float value = tile_value(tiles, inside_corner(tiles, tiles.corner, from_end, from_bed), min(from_end, from_bed));
  return tile_field(tiles, value, id, stretch_share(across), stretch_share(down));
}

#endif
