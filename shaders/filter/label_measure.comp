// Adds each run to its root's box and anchor.
// Variants: TARGET=FLOAT
#include "filter/lib/runs.glsl"

// Most runs of a large region change nothing, and a read is much faster than a contended atomic operation.
#define LOWER(least, value) if ((value) < least) atomicMin(least, value)
#define RAISE(most, value) if ((value) > most) atomicMax(most, value)

void measure(ivec2 first, int rows, uint link) {
  uint root = link >> 2;
  ivec2 offset = first - first_pixel(root);
  if ((link & CROSSES_X) != 0u)
    offset.x += offset.x > 0 ? -p.width : p.width;
  if ((link & CROSSES_Y) != 0u)
    offset.y += offset.y > 0 ? -p.height : p.height;
  uint anchor = pack_anchor(anchor_within(grid_point(first.x, p.width), grid_point(first.x + 1, p.width),
                                          grid_point(first.y, p.height), grid_point(first.y + rows, p.height)));
  LOWER(lefts[root], offset.x);
  RAISE(rights[root], offset.x + 1);
  LOWER(tops[root], offset.y);
  RAISE(bottoms[root], offset.y + rows);
  LOWER(anchors[root], anchor);
}

void main() {
  ivec2 strip = own_strip();
  if (strip.x >= p.width)
    return;
  uint bits = marks[number_of(strip)], ends = bits & ~(bits >> 1);
  for (uint starts = starts_of(bits); starts != 0u; starts &= starts - 1u, ends &= ends - 1u) {
    int row = findLSB(starts);
    measure(ivec2(strip.x, strip.y * STRIP_ROWS + row), findLSB(ends) + 1 - row, follow(run_at(strip, bits, row) << 2));
  }
}
