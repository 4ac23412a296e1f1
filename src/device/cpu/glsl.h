// Lets C compile the files of shaders/ that keep to the common subset of the two languages.
// shaders/lib/prelude.glsl defines the same names for GLSL. Include this after other headers.
#pragma once

#include <math.h>
#include <string.h>

#include "base/glsl.h"
#include "device/cpu/work.h"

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
#define flushed(value) (value) // Kernels run with the processor set to do that.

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

// A loop inside a kernel must vanish, for the loop over pixels to vectorise.
#define UNROLLED _Pragma("GCC unroll 32")
#define TURNS(needed, most) (most)

// With the fuzzer's instrumentation, the inlined and unrolled kernels take minutes to compile.
#ifdef PLAIN_KERNELS
#undef FORMULA
#undef UNROLLED
#define FORMULA static inline __attribute__((unused))
#define UNROLLED
#endif

#define MAYBE_UNUSED __attribute__((unused))
#define PIXEL_FUNCTION(name, Type)                                                                 \
  FORMULA float name##_pixel(const Type p MAYBE_UNUSED, const Work from MAYBE_UNUSED,              \
                             Table table MAYBE_UNUSED, int x MAYBE_UNUSED, int y MAYBE_UNUSED)

#define MAP_FUNCTION(name, Type)                                                                   \
  FORMULA vec4 name##_pixel(const Type p MAYBE_UNUSED, const Work from MAYBE_UNUSED,               \
                            int x MAYBE_UNUSED, int y MAYBE_UNUSED)

FORMULA void store_outputs(MapTargets to, int count, ptrdiff_t at, vec4 values) {
  to.maps[0][at] = values.x;
  if (count > 1)
    to.maps[1][at] = values.y;
  if (count > 2)
    to.maps[2][at] = values.z;
  if (count > 3)
    to.maps[3][at] = values.w;
}

// The arguments of a pointwise formula that takes that many values.
#define ARGUMENTS_0 p
#define ARGUMENTS_1 ARGUMENTS_0, source(0, x, y)
#define ARGUMENTS_2 ARGUMENTS_1, source(1, x, y)
#define ARGUMENTS_3 ARGUMENTS_2, source(2, x, y)
#define ARGUMENTS_4 ARGUMENTS_3, source(3, x, y)

// In a native/ folder, this defines the loop over a rectangle. Elsewhere it declares that at each
// level.
#ifdef LEVEL
#define PIXEL_LOOP(value)                                                                          \
  for (int y = 0; y < from.height; y++) {                                                          \
    float *row = (float *)from.target + y * from.target_stride;                                    \
    INDEPENDENT                                                                                    \
    for (int x = 0; x < from.width; x++)                                                           \
      row[x] = (value);                                                                            \
  }
#define EACH_PIXEL(name, Type, value)                                                              \
  CPU_KERNEL(name) {                                                                               \
    const Type p = *(const Type *)work->params;                                                    \
    const Work from = *work;                                                                       \
    PIXEL_LOOP(value)                                                                              \
  }
#define EACH_FIELD_PIXEL(name, Type)                                                               \
  FORMULA void name##_field(Type p, const Work from, int field) {                                  \
    p.field = field;                                                                               \
    PIXEL_LOOP(name##_pixel(p, from, from.table, x, y))                                            \
  }                                                                                                \
  CPU_KERNEL(name) {                                                                               \
    const Type p = *(const Type *)work->params;                                                    \
    UNROLLED                                                                                       \
    for (int field = 0; field < 4; field++)                                                        \
      if (p.field == field)                                                                        \
        name##_field(p, *work, field);                                                             \
  }
#define EACH_MAP_PIXEL(name, Type, outputs)                                                        \
  CPU_KERNEL(name) {                                                                               \
    const Type p = *(const Type *)work->params;                                                    \
    const Work from = *work;                                                                       \
    const MapTargets to = *(const MapTargets *)work->target;                                       \
    for (int y = to.top; y < to.top + from.height; y++) {                                          \
      INDEPENDENT                                                                                  \
      for (int x = to.left; x < to.left + from.width; x++)                                         \
        store_outputs(to, outputs, y *from.target_stride + x, name##_pixel(p, from, x, y));        \
    }                                                                                              \
  }
#else
#define EACH_PIXEL(name, Type, value) CPU_DECLARE(name);
#define EACH_FIELD_PIXEL(name, Type) CPU_DECLARE(name);
#define EACH_MAP_PIXEL(name, Type, outputs) CPU_DECLARE(name);
#endif

#define POINTWISE(name, Type, values) EACH_PIXEL(name, Type, name(ARGUMENTS_##values))
#define KERNEL(name, Type)                                                                         \
  PIXEL_FUNCTION(name, Type);                                                                      \
  EACH_PIXEL(name, Type, name##_pixel(p, from, from.table, x, y))                                  \
  PIXEL_FUNCTION(name, Type)
// Its `p.field`, from 0 to 3, picks one of its results. Each gets a loop that leaves out the
// others.
#define FIELD_KERNEL(name, Type)                                                                   \
  PIXEL_FUNCTION(name, Type);                                                                      \
  EACH_FIELD_PIXEL(name, Type)                                                                     \
  PIXEL_FUNCTION(name, Type)
#define MAP_KERNEL(name, Type, outputs)                                                            \
  enum { name##_outputs = (outputs) };                                                             \
  MAP_FUNCTION(name, Type);                                                                        \
  EACH_MAP_PIXEL(name, Type, outputs)                                                              \
  MAP_FUNCTION(name, Type)
