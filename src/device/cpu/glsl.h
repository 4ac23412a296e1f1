// Lets C compile the files of shaders/ that keep to the common subset of the two languages.
// shaders/lib/prelude.glsl defines the same names for GLSL. Include this after other headers.
#pragma once

#include <math.h>
#include <string.h>

#ifdef __wasm__
#include <wasm_simd128.h>
#endif

#include "base/glsl.h"
#include "device/cpu/work.h"

#ifndef LEVEL // Native kernels omit the list, so that adding a kernel does not recompile them.
#include "kernel_list.h"
#endif

typedef const float *Table;
typedef struct {
  float x, y, z, w;
} vec4;

#define precise // The build's -ffp-contract=off does the same for all of C.

#define source(index, x, y) from.sources[index].pixels[(y)*from.sources[index].stride + (x)]
// Gathers take 32-bit offsets, which MAX_BLOCK_SIDE keeps in range.
#define source_far(index, x, y)                                                                    \
  from.sources[index].pixels[(y) * (int)from.sources[index].stride + (x)]
#define to_float(value) ((float)(value))
#define to_double(value) ((double)(value))

FORMULA float min(float a, float b) {
  return a < b ? a : b;
}

FORMULA float max(float a, float b) {
  return a > b ? a : b;
}

#define min_else min
#define max_else max
#define keep_nan(value, result) (result)

FORMULA bool is_nan(float value) {
  return isnan(value);
}

// GCC vectorises through a union, and not through memcpy.
typedef union {
  float value;
  uint bits;
} FloatBits;

FORMULA uint floatBitsToUint(float value) {
  return (FloatBits){.value = value}.bits;
}

FORMULA float uintBitsToFloat(uint bits) {
  return (FloatBits){.bits = bits}.value;
}

// Kernels run with the processor set to flush denormals. WebAssembly has no such setting, so there,
// as on some GPUs, only this function flushes them.
#ifdef __wasm__
FORMULA __attribute__((overloadable)) float flushed(float value) {
  return __builtin_fabsf(value) < 0x1p-126f ? 0 : value;
}

FORMULA __attribute__((overloadable)) __f32x4 flushed(__f32x4 values) {
  return (__f32x4)wasm_v128_andnot(
      (v128_t)values, wasm_f32x4_lt(wasm_f32x4_abs((v128_t)values), wasm_f32x4_splat(0x1p-126f)));
}
#else
#define flushed(value) (value)
#endif

FORMULA vec4 entry(Table from, int index) {
  // Four separate indices become gathers; one shared address does not.
  const int first = index << 2;
  return (vec4){from[first], from[first | 1], from[first | 2], from[first | 3]};
}

// Says that the next loop's iterations are independent, so that it vectorises without checks.
#ifdef NO_VECTORS
#define INDEPENDENT
#elif defined(__clang__)
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

// The loop over pixels vectorises only if every loop inside the kernel is fully unrolled.
#define UNROLLED _Pragma("GCC unroll 32")
#define ITERATIONS(needed, most) (most)

// With the fuzzer's instrumentation, the inlined and unrolled kernels take minutes to compile.
#ifdef PLAIN_KERNELS
#undef FORMULA
#undef UNROLLED
#define FORMULA static inline __attribute__((unused))
#define UNROLLED
#endif

#define MAYBE_UNUSED __attribute__((unused))

// See shaders/lib/prelude.glsl. The loops around these functions are in loops.h.
#define POINTWISE(name, Type, inputs)
#define KERNEL(name, Type, outputs)                                                                \
  FORMULA RESULT_##outputs name##_pixel(const Type p MAYBE_UNUSED, const Work from MAYBE_UNUSED,   \
                                        Table table MAYBE_UNUSED, int x MAYBE_UNUSED,              \
                                        int y MAYBE_UNUSED)
#define RESULT_1 float
#define RESULT_2 vec4
#define RESULT_3 vec4
#define RESULT_4 vec4
