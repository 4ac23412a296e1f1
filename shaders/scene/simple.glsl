// What the scenes share when they have a colour and a height alone.
#include "scene/common.glsl"
#include "scene/camera.glsl"

vec3 colour_at(vec2 at, float level) {
  return to_linear(textureLod(sources[0], texture_place(at), level).rgb);
}

vec3 tone_map(vec3 light) {
  return roll_off(light);
}
