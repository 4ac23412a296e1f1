#pragma once

// ISA-L returns with the upper halves of the AVX registers in use, and on Intel processors that
// makes the SSE code after it up to four times slower. Call this before such code.
static inline void clear_upper_lanes(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx"))
    __asm__ volatile("vzeroupper");
#endif
}
