// An exclusive prefix sum over a work group. THREADS must be SCAN_RUN squared: SCAN_RUN runs of SCAN_RUN
// values.
#ifndef SCAN_GLSL
#define SCAN_GLSL

// Holds each thread's value, then the sum of each run, and then the total.
shared uint partial_sums[THREADS + SCAN_RUN + 1u];

// Replaces a run's values by their exclusive prefix sums, and returns the run's total. Value i is stored at
// first + i * stride + (skew + i) % SCAN_RUN. Reading four values at once hides the memory's latency.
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

// Returns the sum of the values of all earlier threads. Every thread of the group must call this function.
uint sum_before(uint value) {
  uint thread = gl_LocalInvocationID.x;
  // One thread sums each run. Runs are stored along diagonals, which avoids bank conflicts.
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

// Returns the total of all the values given to the last sum_before.
uint sum_of_all() {
  return partial_sums[THREADS + SCAN_RUN];
}

#endif
