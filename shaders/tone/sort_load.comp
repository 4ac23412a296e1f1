// A picture's values as keys, with their pixels' numbers as payloads.
// Variants: TARGET=FLOAT | PAYLOADS
#include "tone/lib/order.glsl"
#include "tone/lib/sort.glsl"

void main() {
  uint end = min((gl_WorkGroupID.x + 1u) * BLOCK, p.count);
  for (uint i = gl_WorkGroupID.x * BLOCK + gl_LocalInvocationID.x; i < end; i += THREADS) {
    keys[i] = float_key(source(0, pixel_of(i).x, pixel_of(i).y));
#ifdef PAYLOADS
    payloads[i] = i;
#endif
  }
}
