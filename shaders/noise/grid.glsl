// Octaves of Perlin or value noise, computed independently for each pixel.
#include "noise/lib/grid.glsl"

#ifndef GRADIENTS
#define GRADIENTS 1
#define FOLD 0
#endif

KERNEL(grid, Noise, 1) {
  uint column = pixel_number(p.columns, x), row = pixel_number(p.rows, y);
  float sum = first_sum(FOLD);
  for (int k = 0; k < p.octave_count; k++) {
    Octave octave = p.octaves[k];
    Place across = place_of(octave.x, column), down = place_of(octave.y, row);
    uint left = line_hash(octave.x, across);
    uint right = line_hash(octave.x, next_cell(octave.x, across));
    ColumnWeights weights = column_weights(across.fraction, p.linear, octave.amplitude);
    Crossing top = crossing_at(table, left, right, line_hash(octave.y, down), weights, GRADIENTS);
    Crossing bottom = crossing_at(
        table, left, right, line_hash(octave.y, next_cell(octave.y, down)), weights, GRADIENTS);
    float value = octave_value(top, rise_between(top, bottom), bottom.slope,
                               row_weights(down.fraction, p.linear), GRADIENTS);
    sum = add_shaped(sum, value, FOLD);
  }
  return sum;
}
