#include "cpu/work.h"

#include <stdint.h>

#include "base/upper_lanes.h"

const char *const vector_names[VECTOR_LEVELS] = {"scalar", "baseline", "avx2", "avx512"};

#ifdef __x86_64__
#include <xmmintrin.h>

Vector vector_best(void) {
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
    return VECTOR_AVX512;
  return __builtin_cpu_supports("avx2") ? VECTOR_AVX2 : VECTOR_BASELINE;
}

void cpu_run(CpuKernel *kernel, const Work *work) {
  const unsigned flush_to_zero = 0x8000, denormals_are_zero = 0x40, before = _mm_getcsr();
  _mm_setcsr(before | flush_to_zero | denormals_are_zero);
  clear_upper_lanes();
  kernel(work);
  _mm_setcsr(before);
}
#else
Vector vector_best(void) {
  return VECTOR_BASELINE;
}

void cpu_run(CpuKernel *kernel, const Work *work) {
#ifdef __aarch64__
  const uint64_t flush_to_zero = 1u << 24;
  uint64_t before = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(before));
  __asm__ volatile("msr fpcr, %0" : : "r"(before | flush_to_zero) : "memory");
  kernel(work);
  __asm__ volatile("msr fpcr, %0" : : "r"(before) : "memory");
#else
  kernel(work);
#endif
}
#endif
