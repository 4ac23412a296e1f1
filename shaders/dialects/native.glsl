#define SIZE gn_size
uniform uint SEED;
uniform int STEP;
uniform sampler2D gn_source;

vec4 source(ivec2 pixel) {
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
