// The tuned version of distance_across.glsl. As x increases, the column of the nearest mark never moves left.
// So a thread does a full search only for the two ends of its run. Their results bound the search for every
// eighth pixel, whose results in turn bound the searches for the pixels between.
#include "filter/lib/distance.glsl"
#include "lib/store.glsl"

#define PART 8

layout(local_size_x = DISTANCE_THREADS) in;
PARAMS(Distance)

// Returns the smallest squared distance among the columns, and the first column that gives it.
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

// The distance within the pixel's own column limits how far to search.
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
