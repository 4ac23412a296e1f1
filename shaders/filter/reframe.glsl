// Gives each copy of a picture that repeats a margin of its own edge pixels, or takes a margin away.
#include "filter/lib/reframe.glsl"

PARAMS(Reframe)

float kernel(int x, int y) {
  return source(0, framed_pixel(p.across, x), framed_pixel(p.down, y));
}
