// Writes the sorted values as a picture. With PAYLOADS, it writes each pixel's rank instead.
// Variants: TARGET=FLOAT | PAYLOADS
#include "tone/lib/order.glsl"
#include "tone/lib/sort.glsl"
#include "lib/store.glsl"

// Counts the keys equal to key i that adjoin it in one direction, by an exponential and then a binary search.
uint equal_run(uint i, int direction, uint most) {
  uint key = keys[i], found = 0u, stride = 1u;
  for (; found + stride <= most && keys[int(i) + direction * int(found + stride)] == key; stride *= 2u)
    found += stride;
  for (stride /= 2u; stride > 0u; stride /= 2u)
    if (found + stride <= most && keys[int(i) + direction * int(found + stride)] == key)
      found += stride;
  return found;
}

void main() {
  uint end = min((gl_WorkGroupID.x + 1u) * BLOCK, p.count);
  for (uint i = gl_WorkGroupID.x * BLOCK + gl_LocalInvocationID.x; i < end; i += THREADS) {
#ifdef PAYLOADS
    uint first = i - equal_run(i, -1, i), last = i + equal_run(i, 1, p.count - 1u - i);
    store(pixel_of(payloads[i]), mean_rank(first, last, p.share_upper, p.share_lower));
#else
    store(pixel_of(i), key_float(keys[i]));
#endif
  }
}
