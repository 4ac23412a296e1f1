// Sums over a work group of THREADS, which is SCAN_RUN runs of as many.
#ifndef SCAN_GLSL
#define SCAN_GLSL

// The sums of the runs follow the threads' values, and their own sum comes last.
shared uint partial_sums[THREADS + SCAN_RUN + 1u];

// Replaces each of a run's values by the sum of those before it, and returns the sum of all. Their rows
// lie `stride` apart, and their columns count up from `skew`. Reading four at once hides the wait for them.
uint scan_run(uint first, uint stride, uint skew) {
  uint sum = 0u;
  for (uint i = 0u; i < SCAN_RUN; i += 4u) {
    uvec4 index = i + uvec4(0u, 1u, 2u, 3u), at = first + index * stride + (skew + index) % SCAN_RUN, parts;
    for (int k = 0; k < 4; k++)
      parts[k] = partial_sums[at[k]];
    for (int k = 0; k < 4; k++) {
      partial_sums[at[k]] = sum;
      sum += parts[k];
    }
  }
  return sum;
}

// The sum of the values of the threads before this one. Every thread must call it.
uint sum_before(uint value) {
  uint thread = gl_LocalInvocationID.x;
  // One thread sums each run. A run lies along a diagonal, so no two threads meet in a memory bank.
  uint run = thread / SCAN_RUN, place = thread % SCAN_RUN * SCAN_RUN + (run + thread) % SCAN_RUN;
  barrier();
  partial_sums[place] = value;
  barrier();
  if (thread < SCAN_RUN)
    partial_sums[THREADS + thread] = scan_run(0u, SCAN_RUN, thread);
  barrier();
  if (thread == 0u)
    partial_sums[THREADS + SCAN_RUN] = scan_run(THREADS, 0u, 0u);
  barrier();
  return partial_sums[THREADS + run] + partial_sums[place];
}

// That of all the values of the last sum_before.
uint sum_of_all() {
  return partial_sums[THREADS + SCAN_RUN];
}

#endif
