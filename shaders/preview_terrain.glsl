// A ray caster: the height field as a landscape that repeats to the horizon, with simple shading.
#include "scene/simple.glsl"

const vec3 SUN = normalize(vec3(-0.85, 0.36, -0.15));
const float HORIZON = 3.0;
// With the most samples, these stay within llvmpipe's loop budget.
const int MARCH_STEPS = 400, SHADOW_STEPS = 64, REFINEMENTS = 6;

vec3 sky(vec3 along) {
  return mix(vec3(0.72, 0.74, 0.78), vec3(0.16, 0.33, 0.68), pow(clamp(3.0 * along.y, 0.0, 1.0), 0.7));
}

// The distance to the ground along a ray, or HORIZON.
float march(vec3 from, vec3 along, float spread) {
  float near = 0.0, far = 0.0;
  for (int i = 0; i < MARCH_STEPS; i++) {
    vec3 at = from + far * along;
    float above = clearance(at, spread * far);
    if (far >= HORIZON || (at.y > p.relief && along.y > 0.0))
      return HORIZON;
    if (above < 0.0)
      break;
    near = far;
    far += max(0.35 * above, 0.003 * far + 0.0005);
  }
  for (int i = 0; i < REFINEMENTS; i++) {
    float middle = 0.5 * (near + far);
    if (clearance(from + middle * along, spread * middle) < 0.0)
      far = middle;
    else
      near = middle;
  }
  return near;
}

// The share of the sun's disc above the skyline.
float sunlit(vec3 at, float width) {
  float margin = 1.0, away = 0.002 + width;
  for (int i = 0; i < SHADOW_STEPS && at.y + away * SUN.y < p.relief; i++, away = 1.06 * away + 0.001)
    margin = min(margin, clearance(at + away * SUN, width) / away);
  return smoothstep(-0.03, 0.03, margin);
}

vec3 trace(vec3 from, vec3 along, float spread) {
  float travelled = march(from, along, spread), width = spread * travelled;
  if (travelled >= HORIZON)
    return sky(along);
  vec3 at = from + travelled * along;
  vec2 slope = slope_at(at.xz, detail_level(width));
  vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
  vec3 light = vec3(2.1, 1.85, 1.5) * max(dot(normal, SUN), 0.0) * sunlit(at, width) +
               vec3(0.22, 0.28, 0.4) * (0.5 + 0.5 * normal.y);
  float haze = 1.0 - pow(1.0 - pow(travelled / HORIZON, 2.0), 2.0);
  return mix(colour_at(at.xz, detail_level(width)) * light, sky(along), haze);
}
