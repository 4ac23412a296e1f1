// The kernel of every preview: a pinhole camera.
#include "preview/lib/tone.glsl"

// Returns the light that arrives along a ray. `spread` is the angle that a pixel covers.
vec3 trace(vec3 from, vec3 along, float spread);

// Applies the scene's tone curve.
vec3 tone_map(vec3 light);

const float LEAST_EYE_HEIGHT = 0.005; // Above the ground.

// The samples of a pixel follow Roberts's R2 sequence, from its centre.
vec4 kernel(int x, int y) {
  vec3 eye = p.eye.xyz, ahead = normalize(p.target.xyz - eye), across = cross(ahead, UP);
  eye.y = max(eye.y, min_else(height_at(eye.xz, 0.0), p.relief) + LEAST_EYE_HEIGHT);
  vec3 right = dot(across, across) > 1e-12 ? normalize(across) : vec3(1.0, 0.0, 0.0);
  vec3 up = cross(right, ahead), sum = vec3(0.0);
  float side = float(min(extent.x, extent.y));
  for (int i = 0; i < p.samples; i++) {
    vec2 at = (vec2(x, y) + fract(0.5 + float(i) * vec2(0.7548777, 0.5698403)) - 0.5 * vec2(extent)) / side;
    sum += tone_map(trace(eye, normalize(p.zoom * ahead + at.x * right - at.y * up), 1.0 / (p.zoom * side)));
  }
  return vec4(to_srgb(sum / float(p.samples)), 1.0);
}
