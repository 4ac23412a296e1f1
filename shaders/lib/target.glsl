// Macros that declare a target and write to it, in a compute or a fragment shader. A target holds either
// floats for later passes, or the samples of a file. The shader quantises samples itself, because
// glReadPixels is 60 times slower when it converts, and rounds differently from the CPU.
#ifndef TARGET_GLSL
#define TARGET_GLSL

#include "lib/sample.glsl"

#ifdef COMPUTE
#define FLOAT_TARGET(name, index, format) layout(format, binding = index) writeonly uniform image2D name;
#define WHOLE_TARGET(name, index, format) layout(format, binding = index) writeonly uniform uimage2D name;
#define put(name, pixel, texel) imageStore(name, pixel, texel)
#else
#define FLOAT_TARGET(name, index, format) layout(location = index) out vec4 name;
#define WHOLE_TARGET(name, index, format) layout(location = index) out uvec4 name;
#define put(name, pixel, texel) name = texel
#endif

#define TARGET_FLOAT(name, index) FLOAT_TARGET(name, index, r32f)
#define TARGET_VEC2(name, index) FLOAT_TARGET(name, index, rg32f)
#define TARGET_VEC4(name, index) FLOAT_TARGET(name, index, rgba32f)
#define TARGET_U8(name, index) WHOLE_TARGET(name, index, r8ui)
#define TARGET_U16(name, index) WHOLE_TARGET(name, index, r16ui)
#define TARGET_U64(name, index) WHOLE_TARGET(name, index, rg32ui)
#define TARGET_U128(name, index) WHOLE_TARGET(name, index, rgba32ui)
#define TARGET_F32(name, index) FLOAT_TARGET(name, index, r32f)

#define TEXEL_FLOAT(value) vec4(value)
#define TEXEL_VEC2(value) vec4(value)
#define TEXEL_VEC4(value) vec4(value)
#define TEXEL_U8(value) uvec4(quantize(value, 255.0f))
#define TEXEL_U16(value) uvec4(quantize(value, 65535.0f))
#define TEXEL_F32(value) vec4(canonical(value))

#endif
