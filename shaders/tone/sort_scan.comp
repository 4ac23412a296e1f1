// Each work group scans one digit's counts, which gives each block's offset among the keys with that digit.
// Variants: TARGET=FLOAT | PAYLOADS
#include "tone/lib/sort.glsl"

void main() {
  uint thread = gl_LocalInvocationID.x, row = gl_WorkGroupID.x * p.blocks;
  uint each = (p.blocks + THREADS - 1u) / THREADS;
  uint first = min(thread * each, p.blocks), end = min(first + each, p.blocks), sum = 0u;
  for (uint i = first; i < end; i++)
    sum += counts[row + i];
  sum = sum_before(sum);
  for (uint i = first; i < end; i++) {
    uint count = counts[row + i];
    counts[row + i] = sum;
    sum += count;
  }
  if (thread == THREADS - 1u)
    counts[THREADS * p.blocks + gl_WorkGroupID.x] = sum;
}
