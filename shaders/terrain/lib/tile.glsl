// For the tuned shaders of erosion, which run several passes within a work group. Each thread keeps a
// run of pixels of one column of a tile, and gets their neighbours through shared memory. Each such
// exchange spoils one more ring of pixels at the tile's border, so tiles have a halo of `p.halo` pixels.
#include "lib/halo.glsl"
#include "lib/store.glsl"
#include "terrain/lib/wear.glsl"

PARAMS(Level)

#define RUNS 16 // Threads for each column. On an H200, erosion takes 5% longer with 8.
#define RUN (TILE_SIDE / RUNS)

layout(local_size_x = TILE_SIDE, local_size_y = RUNS) in;

// The padding stands in for the neighbours of the border.
#define PADDING (TILE_SIDE + 1)
shared float tile[PADDING + TILE_SIDE * TILE_SIDE + PADDING];

#define EACH_OF_RUN for (int i = 0; i < RUN; i++)

ivec2 tile_corner() {
  return ivec2(gl_WorkGroupID.xy) * (ivec2(TILE_SIDE) - 2 * p.halo) - p.halo;
}

void find_pixels(out ivec2 pixels[RUN]) {
  ivec2 first = tile_corner() + ivec2(gl_LocalInvocationID.xy) * ivec2(1, RUN);
  int column = halo_place(first.x, extent.x, WRAPS_ACROSS, p.halo);
  EACH_OF_RUN pixels[i] = ivec2(column, halo_place(first.y + i, extent.y, WRAPS_DOWN, p.halo));
}

#define load_run(index, values) EACH_OF_RUN values[i] = source_far(index, pixels[i].x, pixels[i].y)

int run_start() {
  return PADDING + int(gl_LocalInvocationID.y) * RUN * TILE_SIDE + int(gl_LocalInvocationID.x);
}

// Gives each pixel of the run its neighbours' values. Every thread of the group must call this.
void exchange(float values[RUN], out Ring rings[RUN]) {
  barrier();
  EACH_OF_RUN tile[run_start() + i * TILE_SIDE] = values[i];
  barrier();
  float left[RUN + 2], middle[RUN + 2], right[RUN + 2];
  for (int i = 0; i < RUN + 2; i++) {
    left[i] = tile[run_start() + (i - 1) * TILE_SIDE - 1];
    right[i] = tile[run_start() + (i - 1) * TILE_SIDE + 1];
  }
  middle[0] = tile[run_start() - TILE_SIDE];
  EACH_OF_RUN middle[i + 1] = values[i];
  middle[RUN + 1] = tile[run_start() + RUN * TILE_SIDE];
  EACH_OF_RUN rings[i] = ring_of(left[i + 1], right[i + 1], middle[i], middle[i + 2], left[i], right[i + 2], right[i], left[i + 2]);
}

bool is_stored(ivec2 at) {
  return all(greaterThanEqual(at, ivec2(p.halo))) && all(lessThan(at, min(ivec2(TILE_SIDE) - p.halo, extent - tile_corner())));
}

#define store_run(target, values)                                                                  \
  EACH_OF_RUN {                                                                                    \
    ivec2 at = ivec2(gl_LocalInvocationID.xy) * ivec2(1, RUN) + ivec2(0, i);                       \
    if (is_stored(at))                                                                             \
      put(target, tile_corner() + at, vec4(values[i]));                                            \
  }
