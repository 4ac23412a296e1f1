// White light, for judging a material: a sun, a grey dome and three round lamps. Under the default
// sun, a level matt surface shows about its own colour.

const vec3 STUDIO_SUNLIGHT = vec3(3.1);
const float DOME = 0.27;

struct Lamp {
  vec3 direction;
  float radius, radiance; // The radius is an angle.
};

// The first lamp is placed to reflect in the plane, and the others in the spheres.
const Lamp LAMPS[3] = Lamp[](Lamp(normalize(vec3(0.3, 0.72, -0.62)), 0.2, 2.2),
                             Lamp(normalize(vec3(0.75, 0.45, 0.5)), 0.3, 1.8),
                             Lamp(normalize(vec3(-0.35, 0.3, 0.9)), 0.22, 1.2));

// A step from 0 to 1 at 0, blurred as GGX blurs it along one axis.
float blurred_step(float angle, float blur) {
  return 0.5 + 0.5 * angle * inversesqrt(angle * angle + blur * blur);
}

// A blurred disc is approximated as the product of two blurred strips: one towards the disc's
// centre, and one at right angles to that.
vec3 studio_sky(vec3 along, float blur) {
  float light = DOME;
  for (int i = 0; i < LAMPS.length(); i++) {
    float radius = LAMPS[i].radius, angle = acos(clamp(dot(along, LAMPS[i].direction), -1.0, 1.0));
    light += LAMPS[i].radiance * (blurred_step(angle + radius, blur) - blurred_step(angle - radius, blur)) *
             (2.0 * blurred_step(radius, blur) - 1.0);
  }
  return vec3(light);
}

vec3 studio_diffuse(vec3 normal) {
  float light = DOME * (0.5 + 0.5 * normal.y);
  for (int i = 0; i < LAMPS.length(); i++)
    light += LAMPS[i].radiance * LAMPS[i].radius * LAMPS[i].radius * max(dot(normal, LAMPS[i].direction), 0.0);
  return vec3(light);
}
