// A chain of pointwise nodes, fused into one shader. src/device/gl/fused.c prepends the nodes' functions, and
// defines PARAMETERS, TARGETS and INSTRUCTIONS in terms of the macros below.
#include "lib/target.glsl"

#ifndef INSTRUCTIONS // An example, for the linter.
#include "tone/invert.glsl"
#define PARAMETERS Invert p0;
#define TARGETS TARGET_FLOAT(t0, 0)
#define INSTRUCTIONS INPUT(0, 0) r[12] = invert(p0, r[0]); OUTPUT(t0, r[12])
#define REGISTERS 13
#define TEXELS_PER_PIXEL 1
#endif

#ifdef PARAMETERS
layout(std140) uniform Params { PARAMETERS };
#endif
TARGETS

#define INPUT(index, channel) r[index] = texelFetch(sources[index], origins[index] + at, 0)[channel];
#define OUTPUT(name, value) put(name, at, TEXEL_FLOAT(value));

// A file's samples are interleaved in a one-channel texture. RGB textures are not renderable, and this layout
// keeps readback a plain copy for any number of channels. A fragment can write only one sample.
#ifdef COMPUTE
#define SAMPLE(name, texel, channel, channels) put(name, ivec2(at.x * channels + channel, at.y), texel);
#else
#define SAMPLE(name, texel, channel, channels) if (channel == 0 || pixel.x % channels == channel) put(name, at, texel);
#endif

void write_pixel(ivec2 pixel) {
  ivec2 at = ivec2(pixel.x / TEXELS_PER_PIXEL, pixel.y);
  float r[REGISTERS];
  INSTRUCTIONS
}

#include "lib/each_pixel.glsl"
