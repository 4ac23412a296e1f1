// Counts the digits of each block.
// Variants: TARGET=FLOAT | PAYLOADS
#include "tone/lib/sort.glsl"

shared uint histogram[THREADS];

void main() {
  uint thread = gl_LocalInvocationID.x, first = gl_WorkGroupID.x * BLOCK + thread;
  uint digits[ROUNDS];
  histogram[thread] = 0u;
  for (uint i = 0u; i < ROUNDS; i++)
    digits[i] = digit_of(keys[min(first + i * THREADS, p.count - 1u)]);
  barrier();
  for (uint i = 0u; i < ROUNDS; i++)
    if (first + i * THREADS < p.count)
      atomicAdd(histogram[digits[i]], 1u);
  barrier();
  counts[thread * p.blocks + gl_WorkGroupID.x] = histogram[thread];
}
