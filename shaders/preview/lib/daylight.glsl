// A fair day: the sun, a sky with thin clouds, and haze. The colours are chosen by eye.

// The colour of sunlight after the atmosphere, which absorbs blue most, and absorbs more when the
// sun is low.
vec3 sun_tint() {
  return exp(-vec3(0.025, 0.07, 0.15) / (SUN.y + 0.05));
}

vec3 day_sunlight() {
  return 7.5 * sun_tint();
}

// The sky dims as the sun sets.
float day_brightness() {
  return mix(0.45, 1.0, smoothstep(0.0, 0.3, SUN.y));
}

// The light that haze scatters towards the eye, most of it forwards.
vec3 day_horizon(vec3 along) {
  float glow = 0.1 / (1.1 - dot(along, SUN));
  return day_brightness() * vec3(0.48, 0.61, 0.8) + glow * sun_tint() * sun_tint() * vec3(1.3, 1.1, 0.8);
}

float cloud_lattice(vec2 corner) {
  uvec2 bits = uvec2(ivec2(corner) + 65536) * uvec2(0x9E3779B1u, 0x85EBCA77u);
  uint mixed = bits.x ^ bits.y;
  return float(((mixed ^ (mixed >> 15)) * 0x2C1B3C6Du) >> 8) / 16777216.0;
}

// Octaves of value noise on a dome overhead.
float cloud_cover(vec3 along) {
  vec2 at = vec2(2.1, 2.9) * along.xz / (along.y + 0.15);
  float sum = 0.0, weight = 0.5;
  for (int octave = 0; octave < 7; octave++) {
    vec2 corner = floor(at), part = smoothstep(0.0, 1.0, at - corner);
    sum += weight * mix(mix(cloud_lattice(corner), cloud_lattice(corner + vec2(1, 0)), part.x),
                        mix(cloud_lattice(corner + vec2(0, 1)), cloud_lattice(corner + 1.0), part.x), part.y);
    at = mat2(1.7, 1.1, -1.1, 1.7) * at + 7.3;
    weight *= 0.58;
  }
  return 0.8 * smoothstep(0.6, 0.95, sum) * smoothstep(0.01, 0.12, along.y);
}

const vec3 ZENITH = vec3(0.09, 0.22, 0.56);
const float CLOUD_BLUR = 0.25; // Reflections that are more blurred than this show no clouds.

// Haze carries the horizon's colour higher up.
vec3 day_sky(vec3 along, float blur) {
  vec3 horizon = day_horizon(along);
  float paleness = exp(-7.0 * max(along.y, 0.0) / (1.0 + blur + p.haze)) / (1.0 + blur);
  vec3 light = mix(day_brightness() * ZENITH, horizon, paleness);
  if (along.y > 0.0 && blur < CLOUD_BLUR)
    light = mix(light, 0.9 * horizon + 0.6 * sun_tint(), cloud_cover(along) * (1.0 - blur / CLOUD_BLUR));
  return light;
}

// The sky is brighter on the sun's side, which gives shaded slopes their form.
vec3 day_diffuse(vec3 normal) {
  float sunward = 0.5 + 0.5 * dot(normal, SUN);
  return (day_brightness() * vec3(0.24, 0.37, 0.66) + 0.4 * sunward * sunward * sun_tint()) * (0.5 + 0.5 * normal.y);
}

// The mean density between two heights, in a layer whose density is exp(-height / depth).
float mean_density(float from, float to, float depth) {
  float low = max(min(from, to), 0.0) / depth, rise = max(max(from, to) / depth - low, 1e-2);
  return exp(-low) * (1.0 - exp(-rise)) / rise;
}

// The share of light that the haze lets through. Blue air lies over everything, and grey mist in the
// valleys. Both thicken away from the viewer, which keeps the foreground clear and hides the repeats.
vec3 transmittance(vec3 from, vec3 along, float travelled) {
  float to = from.y + travelled * along.y;
  vec3 air = vec3(0.26, 0.36, 0.55) * mean_density(from.y, to, 0.4);
  float mist = 1.2 * mean_density(from.y, to, max(0.25 * p.relief, 1e-3));
  return exp(-p.haze * travelled * (0.1 + 0.55 * travelled * length(along.xz)) * (air + mist));
}
