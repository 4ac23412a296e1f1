// The tuned version of scatter.glsl, for grids with at most GROUP_CELLS cells near a work group. The group
// sets up, culls and sorts their stamps once, with a thread for each cell.
// Variants: IS_OVER=1 OUTPUTS=2 | IS_OVER=0 OUTPUTS=1
#pragma optionNV(unroll none) // It compiles sooner, and runs as fast.
#include "draw/lib/piles.glsl"
#include "lib/store.glsl"

#define THREADS 16 // On each side, so a thread computes 4 pixels.

layout(local_size_x = THREADS, local_size_y = THREADS) in;
PARAMS(Stamps)

shared float priorities[GROUP_CELLS]; // By cell. It is 0 if the stamp misses the group.
shared Stamp sorted[GROUP_CELLS];
shared int stamp_count;

bool may_touch_group(Stamp stamp, ivec2 corner) {
  Reach reach = stamp_reach(stamp);
  vec2 offset = abs(vec2(corner) + 0.5 * GROUP_SIDE - vec2(stamp.x, stamp.y));
  return all(lessThanEqual(offset, vec2(reach.x, reach.y) + 0.5 * GROUP_SIDE));
}

void sort_stamps(ivec2 corner) {
  Cells columns = cells_near(p, p.x, corner.x, corner.x + GROUP_SIDE - 1);
  Cells rows = rows_near(p, corner.y, corner.y + GROUP_SIDE - 1);
  int width = max(columns.last - columns.first + 1, 0), cells = width * max(rows.last - rows.first + 1, 0);
  int cell = int(gl_LocalInvocationIndex);
  Stamp stamp;
  float priority = 0.0;
  if (cell < cells) {
    int column = columns.first + cell % width, row = rows.first + cell / width;
    uint hash = stamp_hash(p, column, row);
    stamp = WHOLE_STAMP(column, row, hash);
    if (may_touch_group(stamp, corner) && IS_STAMPED(column, row, hash))
      priority = IS_OVER != 0 ? stamp.id : 1.0;
    priorities[cell] = priority;
  }
  if (cell == 0)
    stamp_count = 0;
  barrier();
  if (priority > 0.0) {
    int rank = 0;
    for (int other = 0; other < cells; other++)
      rank += int(priorities[other] > priority || (priorities[other] == priority && other < cell));
    sorted[rank] = stamp;
    atomicAdd(stamp_count, 1);
  }
  barrier();
}

void main() {
  ivec2 first = ivec2(p.first_x, p.first_y), corner = ivec2(gl_WorkGroupID.xy) * GROUP_SIDE;
  sort_stamps(first + corner);
  ivec2 end = min(corner + GROUP_SIDE, extent);
  for (int y = corner.y + int(gl_LocalInvocationID.y); y < end.y; y += THREADS)
    for (int x = corner.x + int(gl_LocalInvocationID.x); x < end.x; x += THREADS) {
      Pixel pixel = EMPTY_PIXEL;
      for (int i = 0; i < stamp_count && takes_stamps(pixel); i++)
        pixel = add_stamp(pixel, sorted[i], first + ivec2(x, y));
      store(ivec2(x, y), RESULTS(pixel.results));
    }
}
