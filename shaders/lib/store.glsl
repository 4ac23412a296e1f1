// Declares a kernel's render targets, and `store`, which writes to them. With one output, TARGET and TEXEL
// each name a macro of lib/target.glsl. With several outputs, every target holds floats.
#ifndef STORE_GLSL
#define STORE_GLSL

#include "lib/target.glsl"

TARGET(target, 0)

#if OUTPUTS == 1
#define store(pixel, value) put(target, pixel, TEXEL(value))
#else
TARGET_FLOAT(second_target, 1)
#if OUTPUTS > 2
TARGET_FLOAT(third_target, 2)
#endif
#if OUTPUTS > 3
TARGET_FLOAT(fourth_target, 3)
#endif

void store(ivec2 pixel, vec4 values) {
  put(target, pixel, values.xxxx);
  put(second_target, pixel, values.yyyy);
#if OUTPUTS > 2
  put(third_target, pixel, values.zzzz);
#endif
#if OUTPUTS > 3
  put(fourth_target, pixel, values.wwww);
#endif
}
#endif

#endif
