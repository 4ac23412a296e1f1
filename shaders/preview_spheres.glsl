// A ray tracer for the spheres, with simple shading.
#include "scene/simple.glsl"

const vec3 SUN = normalize(vec3(-0.6, 0.75, 0.3));
const vec3 SUNLIGHT = vec3(1.25, 1.17, 1.03);

#include "scene/spheres.glsl"

vec3 sky(vec3 along) {
  return mix(vec3(0.75, 0.77, 0.8), vec3(0.2, 0.33, 0.6), sqrt(clamp(along.y, 0.0, 1.0)));
}

// A sphere takes the picture along all three axes, blended, so that it has no poles.
vec3 material(vec3 at, inout vec3 normal, float width) {
  vec3 weights = pow(abs(normal), vec3(10.0)), colour = vec3(0.0), rise = vec3(0.0);
  weights /= weights.x + weights.y + weights.z;
  float level = detail_level(width);
  const mat2x3 PLANES[3] = mat2x3[](mat2x3(0, 0, 1, 0, -1, 0), mat2x3(1, 0, 0, 0, 0, 1), mat2x3(1, 0, 0, 0, -1, 0));
  for (int axis = 0; axis < 3; axis++)
    if (weights[axis] > 0.001) {
      colour += weights[axis] * colour_at(at * PLANES[axis], level);
      if (p.relief != 0.0)
        rise += weights[axis] * (PLANES[axis] * slope_at(at * PLANES[axis], level));
    }
  normal = normalize(normal - (rise - normal * dot(rise, normal)));
  return colour;
}

vec3 trace(vec3 from, vec3 along, float spread) {
  vec3 light = vec3(0.0), carried = vec3(1.0);
  float width = 0.0;
  for (int bounce = 0; bounce <= p.bounces; bounce++) {
    int thing;
    float travelled = intersect(from, along, thing);
    if (travelled >= FAR)
      break;
    vec3 at = from + travelled * along;
    vec3 outward = outward_at(at, thing);
    float facing = clamp(-dot(along, outward), 0.0, 1.0), haze = 1.0 - exp(-0.002 * travelled * travelled);
    width += spread * travelled;
    vec3 normal = outward, colour = vec3(0.02);
    if (thing != CHROME)
      colour = material(at, normal, width * inversesqrt(max(facing, 0.02)));
    vec2 open = openness(at, outward, thing, thing == FLOOR ? 1.0 : 0.72 + 0.28 * outward.y);
    float sun = open.x * max(dot(normal, SUN), 0.0) * smoothstep(0.0, 0.15, dot(outward, SUN));
    float gleam = pow(max(dot(normal, normalize(SUN - along)), 0.0), thing == CHROME ? 900.0 : 70.0);
    float mirror = thing == CHROME ? 0.85 : 0.015 + 0.25 * pow(1.0 - facing, 5.0); // After Schlick.
    vec3 lit = (1.0 - mirror) * colour * (sun * SUNLIGHT + open.y * vec3(0.3, 0.34, 0.42)) +
               sun * gleam * (thing == CHROME ? 9.0 : 0.18) * SUNLIGHT;
    light += carried * mix(lit, sky(along), haze);
    carried *= mirror * (1.0 - haze);
    from = at + 1e-4 * outward;
    along = reflect(along, normal);
    along = reflect(along, outward * float(dot(along, outward) < 0.0)); // A bump may turn it inwards.
    spread *= thing == FLOOR ? 1.0 : 4.0;
  }
  return light + carried * sky(along);
}
