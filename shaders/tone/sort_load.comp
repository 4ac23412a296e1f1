// Converts a picture's values to sort keys. Each key's payload is its pixel's index.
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
