// The loops that turn a shader's function of one pixel into a native kernel. kernels.cmake writes a
// C file for each shader file, which includes that shader and then this header.
#pragma once

#include "device/cpu/glsl.h"

#define STORE(index, value) ((float *)from.targets[index])[y * from.target_stride + x] = (value)
#define STORE_1(result) STORE(0, result)
#define STORE_2(result) STORE(0, (result).x), STORE(1, (result).y)
#define STORE_3(result) STORE_2(result), STORE(2, (result).z)
#define STORE_4(result) STORE_3(result), STORE(3, (result).w)

#define EACH_PIXEL(outputs, call)                                                                  \
  for (int y = from.top; y < from.top + from.height; y++) {                                        \
    INDEPENDENT                                                                                    \
    for (int x = from.left; x < from.left + from.width; x++) {                                     \
      const RESULT_##outputs result = call;                                                        \
      STORE_##outputs(result);                                                                     \
    }                                                                                              \
  }

// A shader file may name a member of its parameters as SPECIALIZED_MEMBER. Each value of that
// member below SPECIALIZED_VALUES(inputs), which is at most 7, then gets its own loop, in which the
// member is a compile-time constant.
#ifdef SPECIALIZED_MEMBER
#define LOOP_FOR_VALUE(value, inputs, outputs, call)                                               \
  if ((value) < SPECIALIZED_VALUES(inputs) && p.SPECIALIZED_MEMBER == (value)) {                   \
    p.SPECIALIZED_MEMBER = (value);                                                                \
    EACH_PIXEL(outputs, call)                                                                      \
    return;                                                                                        \
  }
#else
#define LOOP_FOR_VALUE(value, inputs, outputs, call)
#endif

#define LOOP(name, Type, inputs, outputs, call)                                                    \
  NATIVE_KERNEL(name) {                                                                            \
    Type p = *(const Type *)work->params;                                                          \
    const Work from = *work;                                                                       \
    LOOP_FOR_VALUE(0, inputs, outputs, call)                                                       \
    LOOP_FOR_VALUE(1, inputs, outputs, call)                                                       \
    LOOP_FOR_VALUE(2, inputs, outputs, call)                                                       \
    LOOP_FOR_VALUE(3, inputs, outputs, call)                                                       \
    LOOP_FOR_VALUE(4, inputs, outputs, call)                                                       \
    LOOP_FOR_VALUE(5, inputs, outputs, call)                                                       \
    LOOP_FOR_VALUE(6, inputs, outputs, call)                                                       \
    EACH_PIXEL(outputs, call)                                                                      \
  }

#define ARGUMENTS_0 p
#define ARGUMENTS_1 ARGUMENTS_0, source(0, x, y)
#define ARGUMENTS_2 ARGUMENTS_1, source(1, x, y)
#define ARGUMENTS_3 ARGUMENTS_2, source(2, x, y)
#define ARGUMENTS_4 ARGUMENTS_3, source(3, x, y)

#define LOOP_OF_POINTWISE(name, Type, inputs) LOOP(name, Type, inputs, 1, name(ARGUMENTS_##inputs))
#define LOOP_OF_KERNEL(name, Type, outputs)                                                        \
  LOOP(name, Type, 0, outputs, name##_pixel(p, from, from.table, x, y))
