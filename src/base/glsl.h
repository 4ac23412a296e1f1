// Lets C compile the integer functions in shaders/, which are written in the common subset of C and
// GLSL. device/cpu/glsl.h adds what kernels need. Include this after other headers.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t uint;

#define FORMULA static inline __attribute__((always_inline, unused))
#define STRUCT(name)                                                                               \
  typedef struct name name;                                                                        \
  struct name

#define to_int(value) ((int)(value))
#define to_uint(value) ((uint)(value))

FORMULA uint multiply_high(uint a, uint b) {
  return (uint)((uint64_t)a * b >> 32);
}
