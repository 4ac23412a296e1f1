// What the previews share. They are lit in linear colour. Their source is the material, with mipmaps:
// its colour, and its height in alpha. One unit of the world is one picture of it.

#include "lib/scene_params.glsl"

PARAMS(Scene)

const float FAR = 1e4;

vec3 to_linear(vec3 colour) {
  colour = clamp(colour, 0.0, 1.0);
  return mix(colour / 12.92, pow((colour + 0.055) / 1.055, vec3(2.4)), step(0.04045, colour));
}

vec3 to_srgb(vec3 light) {
  light = clamp(light, 0.0, 1.0);
  return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// `width` is how much of the picture one sample covers.
float detail_level(float width) {
  return log2(max(width * float(extent.x) * inversesqrt(float(p.samples)), 1.0));
}

vec2 texture_place(vec2 at) {
  return fract(at * vec2(1.0, float(extent.x) / float(extent.y)));
}

vec3 colour_at(vec2 at, float level) {
  return to_linear(textureLod(sources[0], texture_place(at), level).rgb);
}

float height_at(vec2 at, float level) {
  return p.relief * textureLod(sources[0], texture_place(at), level).a;
}

vec2 slope_at(vec2 at, float level) {
  vec2 apart = vec2(exp2(level) / float(extent.x), 0.0);
  return vec2(height_at(at + apart, level) - height_at(at - apart, level),
              height_at(at + apart.yx, level) - height_at(at - apart.yx, level)) / (2.0 * apart.x);
}

// The light that arrives along a ray. `spread` is the angle of a pixel.
vec3 trace(vec3 from, vec3 along, float spread);

// The samples of a pixel follow Roberts's R2 sequence, from its centre. `zoom` is the distance to a
// screen whose shorter side is 1.
vec4 photograph(ivec2 pixel, vec3 eye, vec3 target, float zoom) {
  vec3 ahead = normalize(target - eye), right = normalize(cross(ahead, vec3(0.0, 1.0, 0.0)));
  vec3 up = cross(right, ahead), sum = vec3(0.0);
  float side = float(min(extent.x, extent.y));
  for (int i = 0; i < p.samples; i++) {
    vec2 at = (vec2(pixel) + fract(0.5 + float(i) * vec2(0.7548777, 0.5698403)) - 0.5 * vec2(extent)) / side;
    vec3 light = trace(eye, normalize(zoom * ahead + at.x * right - at.y * up), 1.0 / (zoom * side));
    sum += light * inversesqrt(sqrt(1.0 + light * light * light * light)); // Rolls highlights off.
  }
  return vec4(to_srgb(sum / float(p.samples)), 1.0);
}
