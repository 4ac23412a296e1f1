// Writes a kernel's result. TARGET is the texture's format: a plane for later passes, samples for
// a file, or several floats. Quantising here keeps glReadPixels a plain copy, which is 60 times faster
// than letting it convert, and rounds as the CPU does.
#ifndef STORE_GLSL
#define STORE_GLSL

#include "lib/sample.glsl"

#if defined(TARGET_U8)
#define LAYOUT r8ui
#define TEXEL(value) uvec4(quantize(value, 255.0f))
#elif defined(TARGET_U16)
#define LAYOUT r16ui
#define TEXEL(value) uvec4(quantize(value, 65535.0f))
#elif defined(TARGET_F32)
#define LAYOUT r32f
#define TEXEL(value) vec4(canonical(value))
#elif defined(TARGET_VEC2)
#define LAYOUT rg32f
#define TEXEL(value) vec4(value)
#elif defined(TARGET_VEC4)
#define LAYOUT rgba32f
#define TEXEL(value) vec4(value)
#else
#define LAYOUT r32f
#define TEXEL(value) vec4(value)
#endif

#if defined(TARGET_U8) || defined(TARGET_U16)
#define Texel uvec4
#define Image uimage2D
#else
#define Texel vec4
#define Image image2D
#endif

#ifdef COMPUTE
layout(LAYOUT, binding = 0) writeonly uniform Image target;
#define store(pixel, value) imageStore(target, pixel, TEXEL(value))
#else
layout(location = 0) out Texel target;
#define store(pixel, value) target = TEXEL(value)
#endif

#endif
