#include "os/processor.h"

const char *const vector_names[VECTOR_LEVELS] = {"scalar", "baseline", "avx2", "avx512"};

#ifdef __x86_64__
#include <xmmintrin.h>

Vector vector_best(void) {
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
    return VECTOR_AVX512;
  return __builtin_cpu_supports("avx2") ? VECTOR_AVX2 : VECTOR_BASELINE;
}

uint64_t float_mode_flush_denormals(void) {
  const unsigned flush_to_zero = 0x8000, denormals_are_zero = 0x40, before = _mm_getcsr();
  _mm_setcsr(before | flush_to_zero | denormals_are_zero);
  return before;
}

void float_mode_restore(uint64_t mode) {
  _mm_setcsr((unsigned)mode);
}

void vector_clear_upper_lanes(void) {
  if (__builtin_cpu_supports("avx"))
    __asm__ volatile("vzeroupper");
}
#else
Vector vector_best(void) {
  return VECTOR_BASELINE;
}

uint64_t float_mode_flush_denormals(void) {
  const uint64_t flush_to_zero = 1u << 24;
  uint64_t before = 0;
#ifdef __aarch64__
  __asm__ volatile("mrs %0, fpcr" : "=r"(before));
#endif
  float_mode_restore(before | flush_to_zero);
  return before;
}

void float_mode_restore(uint64_t mode) {
#ifdef __aarch64__
  __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
#else
  (void)mode;
#endif
}

void vector_clear_upper_lanes(void) {}
#endif
