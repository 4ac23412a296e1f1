// The CPU's count and instruction sets, and its floating-point mode.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The instruction sets that the native kernels are compiled for. All of them give the same bits.
typedef enum { VECTOR_SCALAR, VECTOR_BASELINE, VECTOR_AVX2, VECTOR_AVX512, VECTOR_LEVELS } Vector;

extern const char *const vector_names[VECTOR_LEVELS];

// The widest level that this processor runs.
Vector vector_best(void);

// How many processors this process may use, given its affinity and its container's CPU quota.
int processor_count(void);

// False when the machine has no GPU. This loads no driver, so it takes microseconds.
bool processor_may_have_gpu(void);

// Makes this thread flush denormals to zero, as GPUs do. Returns the mode to restore afterwards.
uint64_t float_mode_flush_denormals(void);
void float_mode_restore(uint64_t mode);

// ISA-L returns with the upper halves of the AVX registers in use, and on Intel processors that
// makes the SSE code after it up to four times slower. Call this before such code.
void vector_clear_upper_lanes(void);
