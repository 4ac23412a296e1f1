// A kernel of an iterated node (src/steps/maps/runner.h) is a function of a map's pixel x, y, with
// parameters `p`. It returns a value for each of its targets. `map_at` reads a source of the same
// size at most a pixel away; `map_ahead` at an offset from map_fold_offset, or the next one; and
// `map_far` at any place up to a pixel outside it, but never before the start of a map that wraps.
// `source_far` reads within a source of any size.
#ifndef MAPS_KERNEL_GLSL
#define MAPS_KERNEL_GLSL

#include "lib/math.glsl"

#ifdef __STDC__

#define map_at source
#define map_ahead source
#define map_far source_far
#define four(x, y, z, w) ((vec4){x, y, z, w})

#else

#include "lib/target.glsl"

#define four vec4
#define MAP_KERNEL(name, Type, outputs) PARAMS(Type) vec4 kernel(int x, int y)

// OUTPUTS and WRAPS come from the runner.
#define WRAPS_ACROSS ((WRAPS & 1) != 0)
#define WRAPS_DOWN ((WRAPS & 2) != 0)

// For a place that is at most one period outside.
int map_place(int at, int side, bool wraps) {
  return !wraps ? clamp(at, 0, side - 1) : at < 0 ? at + side : at >= side ? at - side : at;
}

// For one that does not lie before the start, in half the instructions.
int map_place_ahead(int at, int side, bool wraps) {
  return wraps ? int(min(uint(at), uint(at - side))) : clamp(at, 0, side - 1);
}

#define map_at(index, column, row) source_far(index, map_place(column, extent.x, WRAPS_ACROSS), map_place(row, extent.y, WRAPS_DOWN))
#define map_ahead(index, column, row) source_far(index, map_place_ahead(column, extent.x, WRAPS_ACROSS), map_place_ahead(row, extent.y, WRAPS_DOWN))
#define map_far map_ahead
#undef source_far
#define source_far(index, column, row) texelFetch(sources[index], ivec2(column, row), 0).r

TARGET_FLOAT(first_target, 0)
#if OUTPUTS > 1
TARGET_FLOAT(second_target, 1)
#endif
#if OUTPUTS > 2
TARGET_FLOAT(third_target, 2)
#endif
#if OUTPUTS > 3
TARGET_FLOAT(fourth_target, 3)
#endif

void store_outputs(ivec2 pixel, vec4 values) {
  put(first_target, pixel, values.xxxx);
#if OUTPUTS > 1
  put(second_target, pixel, values.yyyy);
#endif
#if OUTPUTS > 2
  put(third_target, pixel, values.zzzz);
#endif
#if OUTPUTS > 3
  put(fourth_target, pixel, values.wwww);
#endif
}

#ifndef OWN_MAIN
vec4 kernel(int x, int y);

void write_pixel(ivec2 pixel) {
  store_outputs(pixel, kernel(pixel.x, pixel.y));
}

#include "lib/each_pixel.glsl"
#endif

#endif

#define one(x) four(x, 0.0f, 0.0f, 0.0f)
#define two(x, y) four(x, y, 0.0f, 0.0f)

#endif
