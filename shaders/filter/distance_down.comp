// The tuned twin of distance_down.glsl. A thread takes a run of one column, whose marks are the bits
// of a word, and searches past each end of it once.
#include "filter/lib/distance.glsl"
#include "lib/store.glsl"

layout(local_size_x = DISTANCE_THREADS) in;
PARAMS(Distance)

// How far from row `y` the next mark that way is. Four fetches at once hide their latency.
int search(int x, int y, int way) {
  for (int away = 1; away <= p.reach; away += 4) {
    int found = p.far;
    for (int i = 3; i >= 0; i--) {
      int there = min(away + i, p.reach);
      found = is_marked(p, source(0, x, y + way * there)) ? there : found;
    }
    if (found < p.far)
      return found;
  }
  return p.far;
}

void main() {
  int x = int(gl_GlobalInvocationID.x), top = int(gl_WorkGroupID.y) * COLUMN_RUN;
  int last = min(COLUMN_RUN, extent.y - top) - 1;
  if (x >= extent.x)
    return;
  uint marks = 0u;
  for (int i = 0; i < COLUMN_RUN; i++)
    marks |= uint(i <= last && is_marked(p, source(0, x, top + min(i, last)))) << i;
  int above = -search(x, top, -1), below = last + search(x, top + last, 1);
  for (int i = 0; i <= last; i++) {
    above = (marks >> i & 1u) != 0u ? i : above;
    int down = marks >> i != 0u ? findLSB(marks >> i) : below - i;
    store(ivec2(x, top + i), float(min(min(i - above, down), p.far)));
  }
}
