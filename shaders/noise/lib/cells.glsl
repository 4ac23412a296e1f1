// The cell of one octave of cellular noise that a pixel lies in: its fields, and the distance to its border.
// Lengths are in cells.
#ifndef CELLS_GLSL
#define CELLS_GLSL

#include "lib/functions.glsl"
#include "noise/lib/sites.glsl"

#define CELL_BORDER 0
#define CELL_ID 1
#define CELL_U 2
#define CELL_V 3
#define CELL_X 4 // Of the cell's point, in the picture.
#define CELL_Y 5

#define FIELD_BITS 3

STRUCT(CellFields) {
  Style style;
  Span columns, rows, slices;
  Lattice lattice;
  float shift_x, shift_y;         // The lattice position of the picture's corner, as a window of 4 lines has it.
  float per_cells_x, per_cells_y; // The size of a cell, in pictures.
  int fields;                     // Of each output, from the low bits.
  int field_count;
};

FORMULA int output_field(int fields, int output_number) {
  return (fields >> (FIELD_BITS * output_number)) & ((1 << FIELD_BITS) - 1);
}

// From a point to the pixel.
STRUCT(Apart) {
  float x, y, z;
};

// A point of the window round the pixel's cell.
STRUCT(CellPoint) {
  Apart jitter;
  float id;
  int column, row, layer; // In the window.
};

FORMULA CellPoint cell_point(Style style, Lattice lattice, Table white, Place across, Place down, Place deep, int column, int row, int layer) {
  uint hash = line_hash(lattice.x, shift_place(lattice.x, across, column)) ^ line_hash(lattice.y, shift_place(lattice.y, down, row));
  vec4 found = lattice_point(white, hash ^ (style.volume != 0 ? line_hash(lattice.z, shift_place(lattice.z, deep, layer)) : 0u));
  CellPoint point;
  point.jitter.x = found.x;
  point.jitter.y = found.y;
  point.jitter.z = found.z;
  point.id = found.w;
  point.column = column;
  point.row = row;
  point.layer = layer;
  return point;
}

// `pixel` has the fractions of the pixel's place.
FORMULA Apart apart_from(Style style, CellPoint point, Apart pixel) {
  precise float x = line_offset(pixel.x, point.column, style.columns) - point.jitter.x;
  precise float y = line_offset(pixel.y, point.row, style.columns) - point.jitter.y;
  precise float z = line_offset(pixel.z, point.layer, style.columns) - point.jitter.z;
  Apart apart;
  apart.x = x;
  apart.y = y;
  apart.z = style.volume != 0 ? z : 0.0f;
  return apart;
}

// The same sum as the noise's own, so that both find the same point.
FORMULA float cell_gauge(Style style, Apart apart) {
  float across = add_distance(style.kind, 0.0f, apart.x);
  return add_distance(style.kind, style.volume != 0 ? add_distance(style.kind, across, apart.z) : across, apart.y);
}

// Twice the distance to a border, squared, as a fraction. Comparing two of these needs no root.
STRUCT(BorderGap) {
  float over, under;
};

FORMULA BorderGap farthest_border(void) {
  BorderGap gap;
  gap.over = 4.0f;
  gap.under = 1.0f;
  return gap;
}

// The border with another cell lies halfway between the two points. The cell's own point changes nothing.
FORMULA BorderGap nearer_border(Style style, BorderGap gap, Apart own, float own_gauge, Apart other) {
  precise float lead = cell_gauge(style, other) - own_gauge;
  precise float x = other.x - own.x, y = other.y - own.y, z = other.z - own.z;
  precise float over = lead * lead, across = x * x + y * y;
  precise float under = style.volume != 0 ? across + z * z : across;
  precise float left = over * gap.under, right = gap.over * under;
  gap.over = left < right ? over : gap.over;
  gap.under = left < right ? under : gap.under;
  return gap;
}

FORMULA float border_distance(BorderGap gap) {
  precise float half_root = 0.5f * square_root(gap.over) * inverse_root(gap.under);
  return min(half_root, 1.0f);
}

FORMULA float place_in_cell(float apart) {
  precise float place = 0.5f + 0.5f * apart;
  return clamped(place, 0.0f, 1.0f);
}

// The position of a cell's point along one axis of the picture.
FORMULA float point_position(Axis axis, Place first, int line, float jitter, float shift, float per_cells) {
  Place place = shift_place(axis, first, line);
  precise float whole = to_float(to_int(place.high + (place.cell >> 31))) * 4294967296.0f + to_float(to_int(place.cell));
  precise float position = (whole + (jitter - (1.0f + shift))) * per_cells;
  precise float wrapped = position - round_down(position);
  return axis.period != 0u ? wrapped : position;
}

#endif
