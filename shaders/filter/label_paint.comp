// Writes one result of each run's region to the run's pixels.
// Variants: TARGET=FLOAT
#include "filter/lib/runs.glsl"
#include "lib/store.glsl"

Extent wrap_extent(int first, int end, int period) {
  return end - first >= period ? Extent(0, period) : Extent((first + period) % period, end - first);
}

float describe(uint root) {
  ivec2 pixel = first_pixel(root);
  return label_result(p.result, p.key, unpack_anchor(anchors[root]),
                      wrap_extent(pixel.x + lefts[root], pixel.x + rights[root], p.width),
                      wrap_extent(pixel.y + tops[root], pixel.y + bottoms[root], p.height));
}

void main() {
  ivec2 strip = own_strip();
  if (strip.x >= p.width)
    return;
  uint bits = marks[number_of(strip)];
  float value = 0.0;
  for (int row = 0; row < rows_of(strip); row++) {
    if ((starts_of(bits) >> row & 1u) != 0u)
      value = describe(follow(run_at(strip, bits, row) << 2) >> 2);
    store(ivec2(strip.x, strip.y * STRIP_ROWS + row), (bits >> row & 1u) != 0u ? value : 0.0);
  }
}
