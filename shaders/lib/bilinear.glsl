// Bilinear sampling of a whole input image. The choice of input may vary from pixel to pixel.
#ifndef BILINEAR_GLSL
#define BILINEAR_GLSL

#include "lib/math.glsl"
#include "lib/mix.glsl"

#define EDGE_WRAP 0
#define EDGE_CLAMP 1
#define EDGE_ZERO 2

#define FARTHEST_PIXEL 16777216.0f

// The two neighbouring pixels that a position lies between, along one axis.
STRUCT(Between) {
  int first, second;
  float share; // The weight of the second pixel.
};

// In C, a Source points to an input's pixels. In GLSL it is a number, and four_pixels must branch on that
// number, because an array of samplers takes only constant indices.
#ifdef __STDC__
#define source_numbered(index) from.sources[index]

FORMULA vec4 four_pixels(Source of, Between x, Between y) {
  const int top = y.first * (int)of.stride, bottom = y.second * (int)of.stride;
  return (vec4){of.pixels[top + x.first], of.pixels[top + x.second], of.pixels[bottom + x.first], of.pixels[bottom + x.second]};
}
#else
#define Source int
#define source_numbered(index) (index)
#define FOUR_PIXELS(index) vec4(source(index, x.first, y.first), source(index, x.second, y.first), source(index, x.first, y.second), source(index, x.second, y.second))

vec4 four_pixels(Source of, Between x, Between y) {
  if (of < 3)
    return of == 0 ? FOUR_PIXELS(0) : of == 1 ? FOUR_PIXELS(1) : FOUR_PIXELS(2);
  return of == 3 ? FOUR_PIXELS(3) : of == 4 ? FOUR_PIXELS(4) : FOUR_PIXELS(5);
}
#endif

FORMULA float mix_four(vec4 four, Between x, Between y) {
  return mix_values(mix_values(flushed(four.x), flushed(four.y), x.share), mix_values(flushed(four.z), flushed(four.w), x.share), y.share);
}

// Only sources 0 to 5 can be sampled.
FORMULA float bilinear(Source of, Between x, Between y) {
  return mix_four(four_pixels(of, x, y), x, y);
}

// In this file, pixel centres lie at integer positions. `at` must lie between the first and the last.
FORMULA Between between_inside(float at) {
  Between between;
  between.first = to_int(at);
  precise float share = at - to_float(between.first);
  between.second = between.first + to_int(share > 0.0f);
  between.share = share;
  return between;
}

// One axis of an input that is repeated several times in a row. `edge` applies beyond the row's ends.
STRUCT(Copies) {
  int pixels; // The length of one copy.
  float per_pixels; // 1 / pixels.
  float last; // The index of the last pixel of the whole row.
  int edge;
};

FORMULA Between between_copies(Copies copies, float at) {
  bool wraps = copies.edge == EDGE_WRAP;
  float inside = clamped(at, either(wraps, -FARTHEST_PIXEL, 0.0f), min(either(wraps, FARTHEST_PIXEL, copies.last), FARTHEST_PIXEL));
  int whole = floor_to_int(inside);
  precise float share = inside - to_float(whole);
  precise float periods = to_float(whole) * copies.per_pixels; // Off by one at most.
  int first = whole - floor_to_int(periods) * copies.pixels;
  first = first < 0 ? first + copies.pixels : first;
  first = first >= copies.pixels ? first - copies.pixels : first;
  int second = first + to_int(share > 0.0f);
  Between between;
  between.first = first;
  between.second = second == copies.pixels ? 0 : second;
  between.share = share;
  return between;
}

FORMULA float share_inside(Copies copies, float at) {
  precise float from_start = at + 1.0f;
  precise float from_end = (copies.last + 1.0f) - at;
  return either(copies.edge == EDGE_ZERO, clamped(min(from_start, from_end), 0.0f, 1.0f), 1.0f);
}

FORMULA float faded_outside(float value, Copies across, Copies down, float x, float y) {
  precise float inside = share_inside(across, x) * share_inside(down, y);
  precise float faded = value * inside;
  return either(inside > 0.0f, flushed(faded), 0.0f);
}

FORMULA float read_copies(Source of, Copies across, Copies down, float x, float y) {
  return faded_outside(bilinear(of, between_copies(across, x), between_copies(down, y)), across, down, x, y);
}

#endif
