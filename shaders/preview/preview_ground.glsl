// The plane and the terrain: a height field that repeats to the horizon.
// Variants: TARGET=VEC4 | TARGET=VEC4 HAS_GLOW
#include "preview/lib/physical.glsl"

const int REFINEMENTS = 5;

// A pixel's samples share llvmpipe's budget of 65,535 loop iterations, and each sample may follow
// two rays.
int march_steps() {
  return min(20000 / p.samples, 1000);
}

int shadow_steps() {
  return min(8000 / p.samples, 250);
}

const float STEEPEST = 3.0; // A step is short enough for ground of this slope.
const float PENUMBRA = 0.03; // Half the penumbra's angle.

float ray_clearance(Ray ray, float travelled) {
  return clearance(ray.from + travelled * ray.along, ray.width + ray.spread * travelled);
}

// Bisects, and then interpolates between the last two heights, so that level water is hit exactly.
float refine(Ray ray, float near, float above, float far, float below) {
  for (int i = 0; i < REFINEMENTS; i++) {
    float middle = 0.5 * (near + far), height = ray_clearance(ray, middle);
    if (height > 0.0) {
      near = middle;
      above = height;
    } else {
      far = middle;
      below = height;
    }
  }
  return mix(near, far, above / max(above - below, 1e-12));
}

// The shortest step, as a share of the distance travelled. It grows as the steps are used up, so
// that a grazing ray still reaches its end.
float least_stride(float finest, int taken, int steps) {
  float used = float(taken) / float(steps);
  return finest + 30.0 / float(steps) * used * used * used;
}

float nearest_surface(Ray ray, out int object) {
  object = 0;
  float far = ray.along.y < 0.0 ? max(ray.from.y - p.relief, 0.0) / max(-ray.along.y, 1e-9) : 0.0;
  float near = far, above = 0.0, closing = max(STEEPEST * length(ray.along.xz) - ray.along.y, 0.5);
  for (int i = 0, steps = march_steps(); i < steps; i++) {
    if (far >= horizon() || (ray.along.y >= 0.0 && ray.from.y + far * ray.along.y > p.relief))
      return FAR;
    float height = ray_clearance(ray, far);
    if (height <= 0.0)
      return refine(ray, near, above, far, height);
    near = far;
    above = height;
    far += max(height / closing, (far + 0.1) * least_stride(ray.spread, i, steps));
  }
  return far;
}

// The share of the sun's disc above the skyline. Steps are short where the ground comes near the
// highest skyline so far, since stepping over a crest leaves a band in its shadow.
float sun_in_view(vec3 at, float width) {
  float margin = PENUMBRA, texel = max(width, 1.0 / map_size().x), away = texel;
  float end = min((p.relief - at.y) / max(SUN.y - PENUMBRA, 1e-3), 2.0);
  for (int i = 0, steps = shadow_steps(); i < steps && away < end && margin > -PENUMBRA; i++) {
    float height = clearance(at + away * SUN, width);
    margin = min(margin, height / away);
    away += max((height - margin * away) / STEEPEST, max(texel, away * least_stride(0.005, i, steps)));
  }
  return smoothstep(-PENUMBRA, PENUMBRA, margin);
}

// A normal map already includes the slopes of the height, so its frame is level even on sloping
// ground.
Hit hit_at(Ray ray, float travelled, int object) {
  vec3 at = ray.from + travelled * ray.along;
  float width = ray.width + ray.spread * travelled, level = detail_level(width);
  at.y = height_at(at.xz, level);
  vec2 slope = slope_at(at.xz, level);
  vec3 outward = normalize(vec3(-slope.x, 1.0, -slope.y));
  return Hit(surface_at(at.xz, LEVEL_FRAME, footprint(ray, travelled, outward)), outward, sun_in_view(at, width), 1.0, 1.0, true);
}
