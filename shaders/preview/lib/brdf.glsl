// The metallic-roughness BRDF of glTF 2.0, Appendix B. `alpha` is the square of the roughness.

const float PI = 3.14159265;
const float DIELECTRIC_F0 = 0.04;

// GGX: the density of microfacets whose angle from the normal has this cosine.
float distribution(float alpha, float cosine) {
  float squared = min(cosine * cosine, 1.0);
  float root = alpha / (1.0 - squared + squared * alpha * alpha);
  return root * root / PI;
}

// Smith's height-correlated masking and shadowing, over 4 (n.l) (n.v).
float visibility(float alpha, float light_cosine, float view_cosine) {
  vec2 cosines = vec2(light_cosine, view_cosine);
  return 0.5 / dot(cosines.yx, sqrt(mix(cosines * cosines, vec2(1.0), alpha * alpha)));
}

// Schlick: how far the reflectance has risen from F0 towards 1.
float fresnel_rise(float cosine) {
  float rest = clamp(1.0 - cosine, 0.0, 1.0);
  return rest * rest * rest * rest * rest;
}

struct Surface {
  vec3 albedo, normal;
  float occlusion, alpha, metal;
  vec4 glow; // Emission, and opacity.
};

// The BRDF times the cosine of the light. The surface must face the viewer.
vec3 reflected(Surface surface, vec3 to_light, vec3 to_viewer) {
  float light_cosine = dot(surface.normal, to_light), view_cosine = dot(surface.normal, to_viewer);
  if (light_cosine <= 0.0)
    return vec3(0.0);
  vec3 halfway = normalize(to_light + to_viewer);
  float rise = fresnel_rise(dot(halfway, to_viewer));
  float specular = distribution(surface.alpha, dot(surface.normal, halfway)) *
                   visibility(surface.alpha, light_cosine, view_cosine);
  vec3 dielectric = mix(surface.albedo / PI, vec3(specular), mix(DIELECTRIC_F0, 1.0, rise));
  vec3 metal = specular * mix(surface.albedo, vec3(1.0), rise);
  return light_cosine * mix(dielectric, metal, surface.metal);
}
