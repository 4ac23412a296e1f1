// A table of how much uniform light the specular lobe reflects, which is F0 times red, plus green.
// Its x is the cosine of the view angle, and its y is the roughness. This is the second sum of
// Karis, "Real Shading in Unreal Engine 4" (2013).
#include "preview/lib/brdf.glsl"

const int FACETS = 1024;

vec4 kernel(int x, int y) {
  vec2 place = (vec2(x, y) + 0.5) / vec2(extent), sum = vec2(0.0);
  float alpha = place.y * place.y;
  vec3 to_viewer = vec3(sqrt(1.0 - place.x * place.x), 0.0, place.x);
  // The microfacets lie on a golden spiral, with the density of GGX.
  for (int i = 0; i < FACETS; i++) {
    float share = (float(i) + 0.5) / float(FACETS), angle = 2.0 * PI * fract(0.618034 * float(i));
    vec3 facet = normalize(vec3(alpha * sqrt(share / (1.0 - share)) * vec2(cos(angle), sin(angle)), 1.0));
    float facing = dot(facet, to_viewer), light_cosine = reflect(-to_viewer, facet).z;
    if (light_cosine > 0.0) {
      float rise = fresnel_rise(facing);
      sum += vec2(1.0 - rise, rise) * 4.0 * visibility(alpha, light_cosine, place.x) * light_cosine * facing / facet.z;
    }
  }
  sum /= float(FACETS);
  return vec4(sum / max(sum.x + sum.y, 1.0), 0.0, 0.0);
}
