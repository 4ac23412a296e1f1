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
// A work group's own pixels and a ring around them. A stencil's fetches of four floats would take
// longer than all the rest of its step.
#define GN_NEAR 18
shared vec4 gn_near[GN_NEAR * GN_NEAR];
ivec2 gn_corner;

void gn_share_near() {
  gn_corner = ivec2(gl_WorkGroupID.xy) * 16 - 1;
  ivec2 both = min(int(gl_LocalInvocationIndex) + ivec2(0, 256), GN_NEAR * GN_NEAR - 1);
  ivec4 at = gn_corner.xxyy + ivec4(both % GN_NEAR, both / GN_NEAR);
  vec4 one, other;
  // Away from the edges, no branch stands between the two fetches.
  if (all(greaterThanEqual(gn_corner, ivec2(0))) && all(lessThanEqual(gn_corner + GN_NEAR, SIZE))) {
    one = texelFetch(gn_source, at.xz, 0);
    other = texelFetch(gn_source, at.yw, 0);
  } else {
    one = gn_fetch(at.xz);
    other = gn_fetch(at.yw);
  }
  gn_near[both.x] = one;
  gn_near[both.y] = other;
  barrier();
}

vec4 source(ivec2 pixel) {
  ivec2 at = pixel - gn_corner;
  if (any(greaterThanEqual(uvec2(at), uvec2(GN_NEAR))))
    return gn_fetch(pixel);
  return gn_near[at.y * GN_NEAR + at.x];
}
#else
vec4 source(ivec2 pixel) {
  return gn_fetch(pixel);
}
#endif
