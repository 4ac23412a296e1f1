// Tone curves, which map any amount of light to 0..1.

// Adds contrast in the shadows, and has a long shoulder that keeps the detail of sunlit snow.
vec3 filmic(vec3 light) {
  light = 1.3 * pow(max(light, 0.0), vec3(1.25));
  return light * inversesqrt(1.0 + light * light);
}

// Khronos PBR Neutral. It subtracts the grey of a dielectric's reflection, and otherwise leaves
// colours unchanged up to the knee. Brighter colours keep their hue, and fade towards white.
vec3 pbr_neutral(vec3 light) {
  const float GREY = 0.04, KNEE = 0.8 - GREY, PALING = 0.15;
  float toe = min(min(light.r, min(light.g, light.b)), 2.0 * GREY);
  light -= toe - toe * toe / (4.0 * GREY);
  float peak = max(light.r, max(light.g, light.b));
  if (peak <= KNEE)
    return light;
  float shown = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
  return shown * mix(vec3(1.0), light / peak, 1.0 / (1.0 + PALING * (peak - shown)));
}
