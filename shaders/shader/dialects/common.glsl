// Stands before a user's shader of any dialect. All our names start with gn_.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
#endif
// Browsers on desktops give full precision whatever is asked, and shaders count on it.
#define mediump highp
#define lowp highp

uniform ivec2 gn_origin; // The first pixel of the piece that is being drawn.
uniform ivec2 gn_extent; // The piece's size.
uniform ivec2 gn_size;   // The whole image's.

#ifdef GN_LOOP_BUDGET
// llvmpipe silently ends a shader's loops after 65,535 turns in all, and from then on each loop
// runs once. The bound is a uniform, so that the compiler cannot count for it.
uniform int gn_three;

bool gn_out_of_turns() {
  int gn_turns = 0;
  for (int gn_i = 0; gn_i < gn_three; gn_i++)
    gn_turns += gn_i + 1;
  return gn_turns != 6;
}

// A discarded pixel could not raise the alarm.
#define discard if (gn_out_of_turns()) {} else discard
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
