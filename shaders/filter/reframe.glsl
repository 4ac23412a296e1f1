// Pads each copy of a repeating picture with a margin of its own edge pixels, or removes such a margin.
#include "filter/lib/reframe.glsl"

PARAMS(Reframe)

float kernel(int x, int y) {
  return source(0, framed_pixel(p.across, x), framed_pixel(p.down, y));
}
