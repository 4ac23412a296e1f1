// How the kernel of a pass reads its inputs, which are whole maps.
//
//   map_at      reads a map of the pass's own size, at most one pixel from x, y.
//   map_ahead   reads at an offset from map_fold_offset, or one pixel further.
//   map_far     reads up to one pixel outside such a map, but never before the start of one that wraps.
//   map_sized   reads a map of a given size, at most one pixel outside it.
//   source_far  reads anywhere within a map of any size.
//
// A function takes a `map_input` as a MapInput, and `read_map` reads anywhere within that.
// A kernel names its inputs in its first line, as in `const int SURFACE = 0, BED = 1;`.
#ifndef MAP_GLSL
#define MAP_GLSL

#include "lib/math.glsl"
#include "lib/period.glsl"

#ifdef __STDC__

#define map_at source
#define map_ahead source
#define map_far source_far
#define map_sized(index, column, row, width, height) source(index, column, row)
#define MapInput Source
#define map_input(index) from.sources[index]
#define read_map(map, column, row) (map).pixels[(row) * (int)(map).stride + (column)]
#define four(x, y, z, w) ((vec4){x, y, z, w})

#else

#define four vec4

#ifndef WRAPS // The device defines it: 1 for across, plus 2 for down.
#define WRAPS 3
#endif
#define WRAPS_ACROSS ((WRAPS & 1) != 0)
#define WRAPS_DOWN ((WRAPS & 2) != 0)

// Wraps or clamps a coordinate that is at most one period outside the map.
int map_place(int at, int side, bool wraps) {
  return !wraps ? clamp(at, 0, side - 1) : wrap_once(at, side);
}

// Does the same in half the instructions, but cannot wrap a negative coordinate.
int map_place_ahead(int at, int side, bool wraps) {
  return wraps ? int(min(uint(at), uint(at - side))) : clamp(at, 0, side - 1);
}

#define map_at(index, column, row) source_far(index, map_place(column, extent.x, WRAPS_ACROSS), map_place(row, extent.y, WRAPS_DOWN))
#define map_ahead(index, column, row) source_far(index, map_place_ahead(column, extent.x, WRAPS_ACROSS), map_place_ahead(row, extent.y, WRAPS_DOWN))
#define map_far map_ahead
#define map_sized(index, column, row, width, height) source_far(index, map_place(column, width, WRAPS_ACROSS), map_place(row, height, WRAPS_DOWN))
#define MapInput sampler2D
#define map_input(index) sources[index]
#define read_map(map, column, row) texelFetch(map, ivec2(column, row), 0).r
#undef source_far
#define source_far(index, column, row) texelFetch(sources[index], ivec2(column, row), 0).r

#endif

FORMULA int at_most(int value, int most) {
  return value < most ? value : most;
}

#define two(x, y) four(x, y, 0.0f, 0.0f)
#define three(x, y, z) four(x, y, z, 0.0f)

#endif
