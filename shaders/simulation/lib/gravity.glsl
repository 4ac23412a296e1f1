// Helpers for the kernels of src/steps/simulation/gravity.c. The bodies' texture has rows of
// positions, each with its mass, and then as many rows of velocities. Texels past the last body are
// zero.
#include "simulation/lib/bodies.glsl"

#define fetch(index, at) texelFetch(sources[index], at, 0)

vec3 add_pull(vec3 sum, vec3 position, vec4 other, float softening_squared) {
  vec3 apart = other.xyz - position;
  float squared = apart.x * apart.x + (apart.y * apart.y + (apart.z * apart.z + softening_squared));
  float nearness = inversesqrt(squared);
#ifdef HARD // With little softening, a body must be kept from pulling itself.
  nearness = squared > max(softening_squared, 1e-24) ? nearness : 0.0;
#endif
  return sum + apart * ((other.w * nearness) * (nearness * nearness));
}
