// The light of a physically based scene. `blur` is the angle over which a reflection is spread.
#include "preview/lib/daylight.glsl"
#include "preview/lib/studio.glsl"

const vec3 EVEN_LIGHT = vec3(0.8); // The brightest light that the tone map does not compress.

// A microfacet deflects a ray by twice its tilt. The widest lobes are narrower than that, because
// the surface cuts them off.
float lobe_blur(float alpha) {
  return 2.0 * alpha / (1.0 + 2.0 * alpha);
}

// The irradiance of a surface that faces the sun.
vec3 sunlight() {
  return p.lighting == LIGHTING_DAY ? day_sunlight() : p.lighting == LIGHTING_STUDIO ? STUDIO_SUNLIGHT : vec3(0.0);
}

// The sky's light from a direction, without the sun. It continues below the horizon.
vec3 sky(vec3 along, float blur) {
  if (p.lighting == LIGHTING_EVEN)
    return EVEN_LIGHT;
  return p.lighting == LIGHTING_DAY ? day_sky(along, blur) : studio_sky(along, blur);
}

// The sky light that a white matt surface reflects, from above the horizon only.
vec3 sky_diffuse(vec3 normal) {
  if (p.lighting == LIGHTING_EVEN)
    return EVEN_LIGHT * (0.5 + 0.5 * normal.y);
  return p.lighting == LIGHTING_DAY ? day_diffuse(normal) : studio_diffuse(normal);
}

vec3 haze_light(vec3 along) {
  return p.lighting == LIGHTING_EVEN ? EVEN_LIGHT : day_horizon(along);
}

// The light from the ground, which is taken to be level on average. Smooth metal reflects the sun
// in one direction, so it scatters no sunlight.
vec3 ground_light() {
  Surface mean = mean_surface();
  return mean.glow.rgb + mean.albedo * (mix(1.0, mean.alpha, mean.metal) * sunlight() * SUN.y / PI + sky_diffuse(UP));
}

vec3 environment(vec3 along, float blur) {
  return mix(ground_light(), sky(along, blur), smoothstep(-1.5 * blur, 1.5 * blur, along.y));
}

vec3 environment_diffuse(vec3 normal) {
  return sky_diffuse(normal) + ground_light() * (0.5 - 0.5 * normal.y);
}
