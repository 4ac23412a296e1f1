// Finds each strip's marked pixels, and makes each of its runs a region with an empty box.
// Variants: TARGET=FLOAT
#include "filter/lib/runs.glsl"

void main() {
  ivec2 strip = own_strip();
  if (strip.x >= p.width)
    return;
  uint bits = 0u;
  for (int row = 0; row < rows_of(strip); row++) {
    float value = source(0, strip.x, strip.y * STRIP_ROWS + row);
    bits |= uint(value >= 0.5 && !is_nan(value)) << row;
  }
  marks[number_of(strip)] = bits;
  for (uint starts = starts_of(bits); starts != 0u; starts &= starts - 1u) {
    uint run = run_at(strip, bits, findLSB(starts));
    parents[run] = run << 2;
    lefts[run] = tops[run] = 1 << 30;
    rights[run] = bottoms[run] = -(1 << 30);
    anchors[run] = ~0u;
  }
}
