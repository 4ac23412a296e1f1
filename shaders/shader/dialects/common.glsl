// This precedes a user's shader of any dialect. All our names start with gn_.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
#endif
// Desktop browsers use full precision whatever a shader asks for, and shaders rely on that.
#define mediump highp
#define lowp highp

uniform ivec2 gn_origin; // The first pixel of the piece that is being drawn.
uniform ivec2 gn_extent; // The piece's size.
uniform ivec2 gn_size;   // The whole image's size.

#ifdef GN_LOOP_BUDGET
// llvmpipe silently ends a shader's loops after 65,535 iterations in all, and from then on each
// loop runs once. This short loop detects that. Its bound is a uniform, so that the compiler cannot
// unroll it.
uniform int gn_three;

bool gn_budget_is_spent() {
  int gn_sum = 0;
  for (int gn_i = 0; gn_i < gn_three; gn_i++)
    gn_sum += gn_i + 1;
  return gn_sum != 6;
}

// A discarded pixel could not report that the budget ran out, so such a pixel is kept.
#define discard if (gn_budget_is_spent()) {} else discard
#endif

#ifdef GN_COMPUTE
#include "lib/group.glsl"
layout(local_size_x = GN_GROUP, local_size_y = GN_GROUP) in;
#include "lib/portion.glsl"
#endif

#ifdef GN_FRAGMENT
vec4 gn_place() {
  return gl_FragCoord + vec4(gn_origin, 0.0, 0.0);
}
#endif
