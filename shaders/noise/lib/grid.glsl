// Perlin noise ("Improving Noise", 2002) and value noise, in the separable form that all their kernels share.
// Near one lattice row the noise is height(x) + slope(x) * dy. A pixel between two lattice rows therefore
// needs only four values that depend on its column, and three weights that depend on its row.
#ifndef GRID_GLSL
#define GRID_GLSL

#include "lib/lattice.glsl"

// The columns and rows that one work group of grid.comp covers.
#define GRID_COLUMNS 256
#define GRID_RUN 32

STRUCT(Octave) {
  Axis x, y;
  float amplitude; // Scales the lattice's values so that all octaves together stay within 0..1.
  float unused_1, unused_2, unused_3;
};

STRUCT(Noise) {
  Span columns, rows;
  int octave_count;
  int gradients; // 1 for Perlin noise, 0 for value noise. GLSL gets it as GRADIENTS too.
  int linear;    // 1 to interpolate linearly, 0 for Perlin's quintic.
  int fold;      // See add_shaped. GLSL gets it as FOLD too.
  Octave octaves[MAX_OCTAVES];
};

// A column's weights for the lattice points on its left and right.
STRUCT(ColumnWeights) {
  float left, right, left_tilt, right_tilt;
};

STRUCT(RowWeights) {
  float blend, top_tilt, bottom_tilt;
};

// The noise's height and its slope in y, where a pixel column crosses a lattice row.
STRUCT(Crossing) {
  float height, slope;
};

FORMULA ColumnWeights column_weights(float t, int linear, float amplitude) {
  precise float right = fade(t, linear) * amplitude;
  precise float left = amplitude - right;
  precise float left_tilt = left * t;
  precise float right_tilt = right * (t - 1.0f);
  ColumnWeights weights;
  weights.left = left;
  weights.right = right;
  weights.left_tilt = left_tilt;
  weights.right_tilt = right_tilt;
  return weights;
}

FORMULA RowWeights row_weights(float t, int linear) {
  precise float blend = fade(t, linear);
  precise float top_tilt = (1.0f - blend) * t;
  precise float bottom_tilt = blend * (t - 1.0f);
  RowWeights weights;
  weights.blend = blend;
  weights.top_tilt = top_tilt;
  weights.bottom_tilt = bottom_tilt;
  return weights;
}

// A lattice point. Perlin noise stores a unit gradient, and value noise stores a zero-centred value in x.
STRUCT(Point) {
  float x, y;
};

FORMULA Point point_at(Table white, uint hash, int gradients) {
  Point point;
  if (gradients != 0) {
    vec4 direction = white_entry(white, hash);
    point.x = direction.x;
    point.y = direction.y;
  } else {
    precise float centred = white_value(white, hash) - 0.5f;
    point.x = centred;
    point.y = 0.0f;
  }
  return point;
}

FORMULA Crossing crossing(Point left, Point right, ColumnWeights weights, int gradients) {
  precise float height = left.x * (gradients != 0 ? weights.left_tilt : weights.left) +
                         right.x * (gradients != 0 ? weights.right_tilt : weights.right);
  precise float slope = left.y * weights.left + right.y * weights.right;
  Crossing result;
  result.height = height;
  result.slope = slope;
  return result;
}

FORMULA Crossing crossing_at(Table white, uint left, uint right, uint row, ColumnWeights weights,
                             int gradients) {
  return crossing(point_at(white, left ^ row, gradients), point_at(white, right ^ row, gradients),
                  weights, gradients);
}

FORMULA float rise_between(Crossing top, Crossing bottom) {
  precise float rise = bottom.height - top.height;
  return rise;
}

FORMULA float octave_value(Crossing top, float rise, float bottom_slope, RowWeights row,
                           int gradients) {
  precise float value = top.height + rise * row.blend;
  if (gradients != 0)
    value = value + (top.slope * row.top_tilt + bottom_slope * row.bottom_tilt);
  return value;
}

#endif
