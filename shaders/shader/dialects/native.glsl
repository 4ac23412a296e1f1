#define SIZE gn_size
uniform uint SEED;
uniform int STEP;
uniform sampler2D gn_source;

vec4 gn_fetch(ivec2 pixel) {
#ifdef GN_WRAPS
  if (any(greaterThanEqual(uvec2(pixel), uvec2(SIZE)))) {
    ivec2 rest = abs(pixel) % SIZE; // The remainder of a negative number is undefined.
    pixel = (SIZE + sign(pixel) * rest) % SIZE;
  }
#else
  pixel = clamp(pixel, ivec2(0), SIZE - 1);
#endif
  return texelFetch(gn_source, pixel, 0);
}

#if defined(GN_COMPUTE) && defined(GN_FEEDBACK)
// A work group's own pixels and a ring around them, cached in shared memory. Otherwise a stencil's
// fetches of four floats would take longer than all the rest of its step.
#define GN_NEAR (GN_GROUP + 2)
shared vec4 gn_near[GN_NEAR * GN_NEAR];
ivec2 gn_corner = ivec2(0);
uvec2 gn_held = uvec2(0u); // Stays zero while the user's globals are initialised.

// The ring starts at most one pixel before the picture. Texels more than one pixel past the
// picture's end are never used, so one wrap is enough.
vec4 gn_fetch_near(int index) {
  ivec2 pixel = gn_corner + ivec2(index % GN_NEAR, index / GN_NEAR);
#ifdef GN_WRAPS
  pixel += SIZE * (ivec2(lessThan(pixel, ivec2(0))) - ivec2(greaterThanEqual(pixel, SIZE)));
#endif
  return texelFetch(gn_source, clamp(pixel, ivec2(0), SIZE - 1), 0);
}

void gn_share_near() {
  gn_corner = ivec2(gl_WorkGroupID.xy) * GN_GROUP - 1;
  int first = int(gl_LocalInvocationIndex), second = min(first + GN_GROUP * GN_GROUP, GN_NEAR * GN_NEAR - 1);
  vec4 one = gn_fetch_near(first), other = gn_fetch_near(second);
  gn_near[first] = one;
  gn_near[second] = other;
  gn_held = uvec2(min(ivec2(GN_NEAR), SIZE + 1 - gn_corner));
  barrier();
}

vec4 source(ivec2 pixel) {
  ivec2 at = pixel - gn_corner;
  if (any(greaterThanEqual(uvec2(at), gn_held)))
    return gn_fetch(pixel);
  return gn_near[at.y * GN_NEAR + at.x];
}
#else
vec4 source(ivec2 pixel) {
  return gn_fetch(pixel);
}
#endif
