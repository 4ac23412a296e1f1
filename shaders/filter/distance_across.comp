// The tuned twin of distance_across.glsl. Along a row, the nearest column never moves back. So a
// thread searches the whole reach only for the two ends of its run, for every eighth pixel between
// what those found, and for the rest between what those found.
#include "filter/lib/distance.glsl"
#include "lib/store.glsl"

#define PART 8

layout(local_size_x = DISTANCE_THREADS) in;
PARAMS(Distance)

// The squared distance, and the first column that has it.
ivec2 search(int x, int y, int first, int last) {
  ivec2 best = ivec2(0x7FFFFFFF, first);
  last = min(last, x + p.reach);
  for (int column = max(first, x - p.reach); column <= last; column += 4)
    for (int i = 0; i < 4; i++) {
      int at = min(column + i, last), squared = squared_distance(at - x, source(0, at, y));
      best = squared < best.x ? ivec2(squared, at) : best;
    }
  return best;
}

// None is further than the pixel's own column.
int nearest_column(int x, int y) {
  int reach = int(source(0, x, y));
  return search(x, y, x - reach, x + reach).y;
}

void main() {
  int left = int(gl_WorkGroupID.x) * ROW_RUN, y = int(gl_WorkGroupID.y) * DISTANCE_THREADS + int(gl_LocalInvocationID.x);
  int right = min(left + ROW_RUN, extent.x) - 1;
  if (y >= extent.y)
    return;
  int first = nearest_column(left, y), last = nearest_column(right, y);
  for (int start = left; start <= right; start += PART) {
    int end = min(start + PART - 1, right);
    ivec2 at_end = search(end, y, first, last);
    for (int x = start; x <= end; x++) {
      ivec2 found = x == end ? at_end : search(x, y, first, at_end.y);
      store(ivec2(x, y), finish_distance(found.x));
      first = found.y;
    }
  }
}
