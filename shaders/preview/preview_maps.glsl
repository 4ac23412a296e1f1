// Converts one texture of a physically based material to a form whose texels can be averaged.
// Variants: TARGET=VEC4 | COLOUR_AND_HEIGHT | ORM | GLOW | NORMALS_OF_HEIGHT
#include "preview/lib/common.glsl"

float checked(float value, float in_place_of_nan) {
  return is_nan(value) ? in_place_of_nan : clamp(value, 0.0, 1.0);
}

vec3 read_map(int x, int y, vec3 plain) {
  return vec3(checked(source(0, x, y), plain.r), checked(source(1, x, y), plain.g), checked(source(2, x, y), plain.b));
}

// A normal's x is across the picture, its y down it and its z out of it.
vec4 kernel(int x, int y) {
#if defined(COLOUR_AND_HEIGHT)
  return vec4(to_linear(read_map(x, y, vec3(0.0))), checked(source(3, x, y), 0.0));
#elif defined(ORM)
  return vec4(read_map(x, y, vec3(1.0, 1.0, 0.0)), 0.0);
#elif defined(GLOW) // See pack_emission.
  ivec3 emission = ivec3(is_nan(source(0, x, y)) ? 0 : int(source(0, x, y))) >> ivec3(16, 8, 0) & 255;
  return vec4(to_linear(vec3(emission) / 255.0), checked(source(1, x, y), 1.0));
#elif defined(NORMALS_OF_HEIGHT)
  return vec4(normalize(vec3(-slope_at((vec2(x, y) + 0.5) / float(extent.x), 0.0), 1.0)), 0.0);
#else
  vec3 normal = 2.0 * read_map(x, y, vec3(0.5, 0.5, 1.0)) - 1.0;
  return vec4(normalize(vec3(normal.x, -normal.y, max(normal.z, 0.01))), 0.0);
#endif
}
