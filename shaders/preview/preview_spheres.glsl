// The scene of spheres.
// Variants: TARGET=VEC4 | TARGET=VEC4 HAS_GLOW
#include "preview/lib/physical.glsl"
#include "preview/lib/spheres.glsl"

float nearest_surface(Ray ray, out int object) {
  return intersect(ray.from, ray.along, object);
}

// The picture goes round a sphere a whole number of times, at about its size on the floor.
Surface sphere_surface(vec3 outward, float radius, float width) {
  float girth = length(outward.xz), per_radian = round(2.0 * PI * radius) / (2.0 * PI);
  vec2 round_axis = girth > 1e-4 ? outward.xz / girth : vec2(0.0, 1.0);
  vec3 across = vec3(round_axis.y, 0.0, -round_axis.x);
  vec2 angles = vec2(atan(round_axis.x, round_axis.y), atan(-outward.y, girth));
  return surface_at(0.5 + per_radian * angles, mat3(across, cross(across, outward), outward), width);
}

Hit hit_at(Ray ray, float travelled, int object) {
  vec3 at = ray.from + travelled * ray.along, outward = outward_at(at, object);
  float width = footprint(ray, travelled, outward);
  Surface surface = Surface(vec3(0.9), outward, 1.0, LEAST_ALPHA, 1.0, NO_GLOW); // Chrome.
  if (object == FLOOR)
    surface = surface_at(at.xz, LEVEL_FRAME, width);
  else if (object != CHROME)
    surface = sphere_surface(outward, SPHERES[object].w, width);
  float underside = max(-outward.y, 0.0); // The underside faces the sphere's own shadow.
  vec2 open = openness(at, outward, object, 1.0 - 0.7 * underside * underside);
  open = mix(vec2(1.0), open, mean_surface().glow.a); // Light passes through a cut-out.
  // Bumps get no sunlight on the side of a sphere that faces away from the sun.
  float sun = open.x * (object == FLOOR ? 1.0 : smoothstep(-0.05, 0.1, dot(outward, SUN)));
  return Hit(surface, outward, sun, open.y, object == FLOOR ? 1.0 : 4.0, object == FLOOR);
}
