// The built-in noise of native shaders: one octave, from 0 to 1, at a position in cells. A period
// of 0 never repeats. compile.c hides the included files' names from the user's code.
#define FORMULA
#define STRUCT(name) struct name
#define Table sampler2D
#define to_float float
#define to_int int
#define to_uint uint

uniform sampler2D gn_directions, gn_points;

FORMULA vec4 entry(Table from, int index) {
  return texelFetch(from, ivec2(index, 0), 0);
}

FORMULA uint multiply_high(uint a, uint b) {
  uint high, low;
  umulExtended(a, b, high, low);
  return high;
}

#include "noise/lib/sites.glsl"

uint gn_line(int cell, int period, uint key) {
  if (period > 0)
    cell = (period + sign(cell) * (abs(cell) % period)) % period;
  Axis axis;
  axis.key = (SEED + key) * 0x9E3779B1u;
  return line_hash(axis, Place(uint(cell), 0u, 0.0));
}

Fold gn_visit(Style style, Fold fold, Table white, vec2 at, ivec2 period, uint key) {
  ivec2 cell = ivec2(floor(at));
  for (int j = 0; j < style.rows; j++)
    for (int i = 0; i < style.columns; i++) {
      uint hash = gn_line(cell.x + i, period.x, key) ^ gn_line(cell.y + j, period.y, ~key);
      Site site = make_site(style, white, hash, line_offset(fract(at.x), i, style.columns), 0.0);
      fold = visit_site(style, fold, site, line_offset(fract(at.y), j, style.rows));
    }
  return fold;
}

float gn_noise(int kind, int lines, Table white, vec2 at, ivec2 period, float range) {
  Style style = Style(kind, FEATURE_F1, 0, 0, 0, 1, lines, kind == KIND_SIMPLEX ? 1 : lines, 1, 0, 0, 0);
  Fold fold = gn_visit(style, start_fold(style), white, at, period, 0x68E31DA4u);
  if (kind == KIND_SIMPLEX)
    fold = gn_visit(style, fold, white, at + 0.5, period, 0xB5297A4Du);
  return end_fold(style, fold, 1.0 / range, kind == KIND_EUCLIDEAN ? 0.0 : 0.5);
}

float gn_perlin(vec2 at, ivec2 period) {
  return gn_noise(KIND_PERLIN, 2, gn_directions, at, period, 1.41422);
}

float gn_value_noise(vec2 at, ivec2 period) {
  return gn_noise(KIND_VALUE, 2, gn_directions, at, period, 1.00001);
}

float gn_simplex(vec2 at, ivec2 period) {
  return gn_noise(KIND_SIMPLEX, 2, gn_directions, at * vec2(1.0, 0.5), period / ivec2(1, 2), 0.1832);
}

float gn_cellular(vec2 at, ivec2 period) {
  return gn_noise(KIND_EUCLIDEAN, 4, gn_points, at, period, 1.41422);
}

float gn_perlin(vec2 at) { return gn_perlin(at, ivec2(0)); }
float gn_value_noise(vec2 at) { return gn_value_noise(at, ivec2(0)); }
float gn_simplex(vec2 at) { return gn_simplex(at, ivec2(0)); }
float gn_cellular(vec2 at) { return gn_cellular(at, ivec2(0)); }

float gn_white_noise(ivec2 pixel) {
  return white_value(gn_points, gn_line(pixel.x, 0, 0x1B56C4E9u) ^ gn_line(pixel.y, 0, 0x7F4A7C15u));
}
