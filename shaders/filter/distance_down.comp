// The tuned version of distance_down.glsl. Each thread packs the marks of a run of one column into a bit
// mask, and searches beyond each end of the run only once.
#include "filter/lib/distance.glsl"
#include "lib/store.glsl"

layout(local_size_x = DISTANCE_THREADS) in;
PARAMS(Distance)

// Returns the distance from row `y` to the next mark in a direction. Four fetches at once hide the latency.
int search(int x, int y, int direction) {
  for (int offset = 1; offset <= p.reach; offset += 4) {
    int found = p.far;
    for (int i = 3; i >= 0; i--) {
      int there = min(offset + i, p.reach);
      found = is_marked(p, source(0, x, y + direction * there)) ? there : found;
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
