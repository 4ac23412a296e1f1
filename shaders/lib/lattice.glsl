// Maps pixels to lattice points, and lattice points to entries of the white noise table.
#ifndef LATTICE_GLSL
#define LATTICE_GLSL

#include "lib/math.glsl"

#define MAX_OCTAVES 16
#define WHITE_BITS 10 // The table has 2^10 entries: 16 kB, which stays in the first-level cache.

// One axis of one octave. Pixel number i lies at start + i * step cells, in fixed point with 64
// bits on each side of the point. That sum is exact, so it does not depend on where a tile starts.
STRUCT(Axis) {
  uint start_low, start_fraction, start_cell, start_high;
  uint step_low, step_fraction, step_cell;
  uint period; // Cells until the axis wraps; 0 when it never does.
  uint key;    // Seeds the hash.
  float warp;  // How many cells a pixel moves as the warp field goes from 0 to 1; at most 2^23.
  float inverse_period;
  uint unused; // std140 rounds a struct up to 16 bytes.
};

// Gives a rectangle's columns or rows their pixel numbers, which start at `first` and wrap at `size`.
STRUCT(Span) {
  int first;
  int size;
  int unused_1, unused_2;
};

// A position along an axis: a 64-bit cell number, and a fraction of the cell in [0, 1).
STRUCT(Place) {
  uint cell, high;
  float fraction;
};

// Wrapping twice is enough, because a rectangle is always narrower than two periods.
FORMULA uint pixel_number(Span span, int offset) {
  int number = span.first + offset;
  number = number >= span.size ? number - span.size : number;
  return to_uint(number >= span.size ? number - span.size : number);
}

FORMULA Place place_of(Axis axis, uint pixel) {
  uint low = pixel * axis.step_low + axis.start_low;
  uint carry = multiply_high(pixel, axis.step_low) + (low < axis.start_low ? 1u : 0u);

  uint partial = pixel * axis.step_fraction + axis.start_fraction;
  uint fraction = partial + carry;
  carry = multiply_high(pixel, axis.step_fraction) + (partial < axis.start_fraction ? 1u : 0u) +
          (fraction < partial ? 1u : 0u);

  partial = pixel * axis.step_cell + axis.start_cell;
  uint cell = partial + carry;
  carry = multiply_high(pixel, axis.step_cell) + (partial < axis.start_cell ? 1u : 0u) +
          (cell < partial ? 1u : 0u);

  Place place;
  place.cell = cell >= axis.period ? cell - axis.period : cell;
  place.high = axis.start_high + carry;
  place.fraction = to_float(to_int(fraction >> 8)) * (1.0f / 16777216.0f);
  return place;
}

FORMULA Place next_cell(Axis axis, Place place) {
  uint cell = place.cell + 1u;
  place.high += cell == 0u ? 1u : 0u;
  place.cell = cell == axis.period ? 0u : cell;
  return place;
}

FORMULA Place shift_place(Axis axis, Place place, int cells) {
  precise float periods = to_float(cells) * axis.inverse_period;
  uint rest = to_uint(cells) - to_uint(floor_to_int(periods)) * axis.period;
  rest = to_int(rest) < 0 ? rest + axis.period : rest;
  rest = rest >= axis.period ? rest - axis.period : rest;
  uint cell = place.cell + rest;
  uint carry = (cell < place.cell ? 1u : 0u) - (cells < 0 ? 1u : 0u);
  place.high += axis.period == 0u ? carry : 0u;
  place.cell = cell >= axis.period ? cell - axis.period : cell;
  return place;
}

// Hashes one lattice line. A point's hash is the XOR of the hashes of its lines, so neighbouring points share
// most of the work. The key is mixed in twice, since otherwise a new key would only permute the hashes.
FORMULA uint line_hash(Axis axis, Place place) {
  uint hash = (place.cell ^ axis.key) * 0x21F0AAADu;
  hash = ((hash ^ (hash >> 16)) + place.high * 0x9E3779B1u + axis.key) * 0x735A2D97u;
  return hash ^ (hash >> 15);
}

FORMULA int white_index(uint point) {
  return to_int((point * 0x2C1B3C6Du) >> (32 - WHITE_BITS));
}

FORMULA vec4 white_entry(Table white, uint point) {
  return entry(white, white_index(point));
}

// Uniform in [0, 1). The table alone has too few distinct values for a 16-bit file, so hash bits are added.
FORMULA float white_value(Table white, uint point) {
  uint hash = point * 0x297A2D39u;
  hash = (hash ^ (hash >> 15)) * 0x85EBCA6Bu;
  uint bits = to_uint(to_int(white_entry(white, point).w * 16777216.0f)) + (hash >> 8);
  return to_float(to_int(bits & 0xFFFFFFu)) * (1.0f / 16777216.0f);
}

FORMULA float fade(float t, int linear) {
  precise float quintic = (t * t * t) * (t * (t * 6.0f - 15.0f) + 10.0f);
  return linear != 0 ? t : quintic;
}

// Returns the value that a sum of octaves starts from. Octaves are centred on zero. A `fold` of 0 adds them
// unchanged, 2 adds their absolute values (billows), and -2 subtracts their absolute values (ridges).
FORMULA float first_sum(int fold) {
  return fold == 0 ? 0.5f : fold > 0 ? 0.0f : 1.0f;
}

FORMULA float add_shaped(float sum, float value, int fold) {
  precise float total = sum + (fold != 0 ? to_float(fold) * magnitude(value) : value);
  return total;
}

#endif
