// Samples up to four channels bilinearly, at an offset that sources 0 and 1 give for x and y. The channels
// are the sources from 2 on.
// Variants: OUTPUTS=1 | OUTPUTS=4
#include "filter/lib/displace.glsl"
#include "lib/mix.glsl"

PARAMS(Displace)

#define ROW_OF(index, row) mix_values(source(index, i, row), source(index, i + 1, row), right.share)
#define CHANNEL(n) (n < OUTPUTS ? mix_values(ROW_OF(2 + n, j), ROW_OF(2 + n, j + 1), down.share) : 0.0)

RESULTS kernel(int x, int y) {
  Shift right = shift_of(source(0, x, y), p), down = shift_of(source(1, x, y), p);
  int i = x + right.pixels, j = y + down.pixels;
  return RESULTS(vec4(CHANNEL(0), CHANNEL(1), CHANNEL(2), CHANNEL(3)));
}
