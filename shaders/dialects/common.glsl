// Stands before a user's shader of any dialect. All our names start with gn_.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
#endif

uniform ivec2 gn_origin; // The first pixel of the piece that is being drawn.
uniform ivec2 gn_extent; // The piece's size.
uniform ivec2 gn_size;   // The whole image's.

#ifdef GN_FRAGMENT
vec4 gn_place() {
  return gl_FragCoord + vec4(gn_origin, 0.0, 0.0);
}
#endif
