// This file is prepended to every kernel. src/device/cpu/glsl.h defines the same names in C, so a file that
// uses only these names compiles as both languages.

#define FORMULA
#define UNROLLED
#define MAYBE_UNUSED
#define STRUCT(name) struct name
#define Table sampler2D

// The iteration count of a loop whose extra iterations change nothing. C uses the constant `most`, so that
// the loop unrolls and vectorises. GLSL uses `needed`, because drivers compile unrolled loops slowly.
#define ITERATIONS(needed, most) (needed)

// Starts a kernel: a function of the pixel x, y of its rectangle, with parameters `p`. It returns a
// float, or a vec4 if it has several outputs. A file may hold several kernels, and a program is given
// only its own. src/device/kernels.cmake finds them, and compiles them as C too.
#define KERNEL(name, Type, outputs) PARAMS(Type) RESULT_##outputs kernel(int x, int y)
#define RESULT_1 float
#define RESULT_2 vec4
#define RESULT_3 vec4
#define RESULT_4 vec4

// Declares the function above it as a pointwise kernel, which takes its parameters and `inputs` values.
#define POINTWISE(name, Type, inputs)

// A GLSL-only file declares its parameters with this macro, and defines `kernel` or `main` itself.
#define PARAMS(Type) layout(std140) uniform Params { Type p; };

#ifndef OUTPUTS
#define OUTPUTS 1
#endif

// What the `kernel` of a file whose outputs vary in number returns.
#if OUTPUTS == 1
#define RESULTS float
#else
#define RESULTS vec4
#endif

#ifdef COMPUTE
#include "lib/portion.glsl"
#endif

uniform ivec2 extent;          // The size of the rectangle being computed.
uniform sampler2D sources[12]; // The inputs.
uniform ivec2 origins[12];     // Where the rectangle's first pixel lies in each of them.
uniform sampler2D table;       // The pass's own data from the CPU, such as white noise.

#define source(index, x, y) texelFetch(sources[index], origins[index] + ivec2(x, y), 0).r
#define source_far source // Use this where the offset varies from pixel to pixel.
#define to_float float
#define to_int int
#define to_uint uint

vec4 entry(Table from, int index) {
  return texelFetch(from, ivec2(index, 0), 0);
}

// Tests the bits, because a compiler may rewrite a comparison on the assumption that NaN never occurs.
bool is_nan(float value) {
  return (floatBitsToUint(value) & 0x7FFFFFFFu) > 0x7F800000u;
}

// As C's `a < b ? a : b` and `a > b ? a : b`: where either is NaN, they give b.
float min_else(float a, float b) {
  return is_nan(a) || is_nan(b) ? b : min(a, b);
}

float max_else(float a, float b) {
  return is_nan(a) || is_nan(b) ? b : max(a, b);
}

// Passes a NaN in `value` on to the result, as C's arithmetic would. A GLSL compiler might drop the NaN.
float keep_nan(float value, float result) {
  return is_nan(value) ? value : result;
}

// The CPU's kernels flush denormals to zero, but a driver may keep them. To get the same bits on both, wrap
// `flushed` around every result and parameter where a denormal could affect the output.
#ifdef FLUSHES_DENORMALS
#define flushed(value) (value)
#else
float flushed(float value) {
  uint bits = floatBitsToUint(value);
  return uintBitsToFloat((bits & 0x7F800000u) == 0u ? 0u : bits);
}
#endif

uint multiply_high(uint a, uint b) {
  uint high, low;
  umulExtended(a, b, high, low);
  return high;
}
