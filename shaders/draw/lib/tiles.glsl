// What all patterns share. The tiles lie on a lattice, so they are as exact far out in an endless
// plane as at its origin. Lengths are in pixels.
#ifndef TILES_GLSL
#define TILES_GLSL

#include "draw/lib/edge.glsl"
#include "lib/lattice.glsl"
#include "lib/random.glsl"

// On the CPU each of the four fields has a loop, which leaves out the work for the others.
#define SPECIALIZED_MEMBER field
#define SPECIALIZED_VALUES(inputs) 4

#define TILE_VALUE 0
#define TILE_ID 1
#define TILE_U 2
#define TILE_V 3

// Two edges that meet, by the cosine between their normals.
STRUCT(Corner) {
  float cosine, per_sine_squared;
  float unused_1, unused_2;
};

STRUCT(Tiles) {
  Span columns, rows;
  Axis x, y;
  Corner corner, tip;  // Only a hexagon has a tip.
  float width, height; // Of a cell of the lattice.
  float half_gap, bevel, per_bevel, radius;
  uint offset; // Of each row from the last, in 2^-32 of a cell.
  int is_random, is_checker;
  float slant;                  // Pixels across slanting edges, for each unit of their equation.
  float plank_length, per_plank_length; // In its widths.
  int field;
};

// Where a pixel lies in a row of bricks.
FORMULA Place place_in_row(Tiles tiles, Place column, Place row) {
  uint chance = (row.cell | row.high) == 0u ? 0u : scramble(line_hash(tiles.y, row));
  uint back = 0u - (chance * to_uint(tiles.is_random) + row.cell * tiles.offset);
  precise float moved = column.fraction + to_float(to_int(back >> 8)) * (1.0f / 16777216.0f);
  precise float rest = moved - 1.0f;
  Place next = next_cell(tiles.x, column);
  column.cell = moved < 1.0f ? column.cell : next.cell;
  column.high = moved < 1.0f ? column.high : next.high;
  column.fraction = moved < 1.0f ? moved : rest;
  return column;
}

// How far a pixel lies inside the tile's rounded corner, given how far it is from the middles of the
// two joints.
FORMULA float inside_corner(Tiles tiles, Corner corner, float first, float second) {
  precise float a = (tiles.radius + tiles.half_gap) - first;
  precise float b = (tiles.radius + tiles.half_gap) - second;
  precise float beside_a = b - corner.cosine * a;
  precise float beside_b = a - corner.cosine * b;
  precise float squared = a * a + beside_a * beside_a * corner.per_sine_squared;
  precise float inside = tiles.radius - either(min(beside_a, beside_b) > 0.0f, square_root(squared), max(a, b));
  return inside;
}

// Where a joint is narrower than a pixel, the tile beyond it shows too. `joint` is how far the pixel
// is from the middle of the nearest.
FORMULA float value_beyond(Tiles tiles, float joint) {
  precise float inside = -joint - tiles.half_gap;
  return edge_value(inside, tiles.bevel, tiles.per_bevel);
}

FORMULA float tile_value(Tiles tiles, float inside, float joint) {
  precise float value = edge_value(inside, tiles.bevel, tiles.per_bevel) + value_beyond(tiles, joint);
  return min(value, 1.0f);
}

// `which` tells apart the tiles of one cell.
FORMULA float tile_id(Tiles tiles, Place column, Place row, uint which) {
  return unit_value(hash_pair(which, line_hash(tiles.x, column), line_hash(tiles.y, row)));
}

FORMULA float tile_field(Tiles tiles, float value, float id, float u, float v) {
  float place = clamped(either(tiles.field == TILE_U, u, v), 0.0f, 1.0f);
  return either(tiles.field == TILE_VALUE, value, either(tiles.field == TILE_ID, id, place));
}

#endif
