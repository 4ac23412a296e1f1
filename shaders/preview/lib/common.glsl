// Helpers for all previews. Lighting is computed in linear colour. Source 0 is the mipmapped
// material, with its colour in RGB and its height in alpha. One unit of the world is the picture's
// width.

#include "preview/lib/params.glsl"

PARAMS(Scene)

const float FAR = 1e4;
const vec3 UP = vec3(0.0, 1.0, 0.0);

vec3 to_linear(vec3 colour) {
  colour = clamp(colour, 0.0, 1.0);
  return mix(colour / 12.92, pow((colour + 0.055) / 1.055, vec3(2.4)), step(0.04045, colour));
}

vec3 to_srgb(vec3 light) {
  light = clamp(light, 0.0, 1.0);
  return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// The material's size in texels, which need not be that of the view.
vec2 map_size() {
  return vec2(textureSize(sources[0], 0));
}

// Returns the mipmap level for a ray that covers `width`, in picture widths.
float detail_level(float width) {
  return log2(max(width * map_size().x * inversesqrt(float(p.samples)), 1.0));
}

vec2 in_pictures(vec2 at) {
  return at * vec2(1.0, map_size().x / map_size().y);
}

// For each axis, 1 where the picture is mirrored, and otherwise 0.
vec2 mirroring_at(vec2 at) {
  return float(p.mirrors) * mod(floor(in_pictures(at)), 2.0);
}

vec2 texture_place(vec2 at) {
  return abs(fract(in_pictures(at)) - mirroring_at(at));
}

float height_at(vec2 at, float level) {
  return p.relief * textureLod(sources[0], texture_place(at), level).a;
}

vec2 slope_at(vec2 at, float level) {
  vec2 apart = vec2(exp2(level) / map_size().x, 0.0);
  return vec2(height_at(at + apart, level) - height_at(at - apart, level),
              height_at(at + apart.yx, level) - height_at(at - apart.yx, level)) / (2.0 * apart.x);
}

// How far a point is above the ground.
float clearance(vec3 at, float width) {
  return at.y - height_at(at.xz, detail_level(width));
}
