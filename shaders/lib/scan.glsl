// Sums over a work group of THREADS, which is SCAN_RUN runs of as many.
#ifndef SCAN_GLSL
#define SCAN_GLSL

shared uint partial_sums[THREADS], run_sums[SCAN_RUN], group_sum;

// The sum of the values of the threads before this one. Every thread must call it.
uint sum_before(uint value) {
  uint thread = gl_LocalInvocationID.x;
  // One thread sums each run. A run lies along a diagonal, so no two threads meet in a memory bank.
  uint run = thread / SCAN_RUN, place = thread % SCAN_RUN * SCAN_RUN + (run + thread) % SCAN_RUN;
  barrier();
  partial_sums[place] = value;
  barrier();
  if (thread < SCAN_RUN) {
    uint sum = 0u;
    for (uint i = 0u; i < SCAN_RUN; i++) {
      uint at = i * SCAN_RUN + (thread + i) % SCAN_RUN, part = partial_sums[at];
      partial_sums[at] = sum;
      sum += part;
    }
    run_sums[thread] = sum;
  }
  barrier();
  if (thread == 0u) {
    uint sum = 0u;
    for (uint i = 0u; i < SCAN_RUN; i++) {
      uint part = run_sums[i];
      run_sums[i] = sum;
      sum += part;
    }
    group_sum = sum;
  }
  barrier();
  return run_sums[run] + partial_sums[place];
}

// That of all the values of the last sum_before.
uint sum_of_all() {
  return group_sum;
}

#endif
