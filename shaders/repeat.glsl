// Copies from a source that holds one period of a seamless plane to a rectangle that overhangs it.
#include "lib/repeat.glsl"

KERNEL(repeat, Repeat) {
  return source(0, (p.first_x + x) % p.width, (p.first_y + y) % p.height);
}
