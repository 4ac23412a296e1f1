// The operators of --math. Most are so light that choosing between a number and an input would
// double their time, so the commonest choices have a loop each.
#include "device/cpu/glsl.h"

#define OPERATOR_LOOP(name, values, which)                                                         \
  for (int y = 0; y < from.height; y++) {                                                          \
    float *row = (float *)from.target + y * from.target_stride;                                    \
    p.numbers = (which);                                                                           \
    INDEPENDENT                                                                                    \
    for (int x = 0; x < from.width; x++)                                                           \
      row[x] = name(ARGUMENTS_##values);                                                           \
  }

#undef POINTWISE
#define POINTWISE(name, Type, values)                                                              \
  CPU_KERNEL(name) {                                                                               \
    Type p = *(const Type *)work->params;                                                          \
    const Work from = *work;                                                                       \
    const int numbers = p.numbers;                                                                 \
    if (numbers == 0) {                                                                            \
      OPERATOR_LOOP(name, values, 0)                                                               \
    } else if ((values) == 2 && numbers == 1) {                                                    \
      OPERATOR_LOOP(name, values, 1)                                                               \
    } else if ((values) == 2 && numbers == 2) {                                                    \
      OPERATOR_LOOP(name, values, 2)                                                               \
    } else {                                                                                       \
      OPERATOR_LOOP(name, values, numbers)                                                         \
    }                                                                                              \
  }

#include "tone/operators.glsl"
