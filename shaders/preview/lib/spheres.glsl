// The shapes of the spheres scene: two spheres of the material and one of chrome, on a floor tiled
// with the material. SUN must be defined before this file.

const int COUNT = 3, CHROME = 1, FLOOR = COUNT;
const vec4 SPHERES[COUNT] = vec4[](vec4(-0.2, 0.5, 0.0, 0.5), vec4(0.55, 0.24, 0.45, 0.24), vec4(-0.55, 0.15, 0.8, 0.15));

// The distance to the nearest object along a ray, or FAR.
float intersect(vec3 from, vec3 along, out int object) {
  float nearest = along.y < 0.0 ? min(-from.y / along.y, FAR) : FAR;
  object = FLOOR;
  for (int i = 0; i < COUNT; i++) {
    vec3 to_centre = SPHERES[i].xyz - from;
    float middle = dot(to_centre, along);
    float half_squared = SPHERES[i].w * SPHERES[i].w - dot(to_centre, to_centre) + middle * middle;
    float entry = middle - sqrt(max(half_squared, 0.0));
    if (half_squared > 0.0 && entry > 1e-4 && entry < nearest) {
      nearest = entry;
      object = i;
    }
  }
  return nearest;
}

// Returns the shares of the sun's disc and of the sky that the other spheres do not hide.
vec2 openness(vec3 at, vec3 normal, int object, float sky_in_view) {
  vec2 open = vec2(1.0, sky_in_view);
  for (int i = 0; i < COUNT; i++) {
    vec3 to_centre = SPHERES[i].xyz - at;
    float radius = SPHERES[i].w, apart = length(to_centre), towards = dot(to_centre, SUN);
    if (i == object)
      continue;
    if (towards > 0.0)
      open.x *= smoothstep(-1.0, 1.0, (length(to_centre - towards * SUN) - radius) / (0.04 * towards));
    open.y *= 1.0 - min(max(dot(normal, to_centre), 0.0) * radius * radius / (apart * apart * apart), 1.0);
  }
  return open;
}

vec3 outward_at(vec3 at, int object) {
  return object == FLOOR ? UP : normalize(at - SPHERES[min(object, COUNT - 1)].xyz);
}
