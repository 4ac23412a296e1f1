// The one target of a kernel. TARGET and TEXEL each name a macro of lib/target.glsl.
#ifndef STORE_GLSL
#define STORE_GLSL

#include "lib/target.glsl"

TARGET(target, 0)
#define store(pixel, value) put(target, pixel, TEXEL(value))

#endif
