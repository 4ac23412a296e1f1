// Draws the window of --show: the picture, as its file would store it, over a checkerboard.
uniform sampler2D image;
uniform ivec2 window; // The window's size.
uniform vec4 picture; // Left, top, width and height, in the window's pixels.
uniform vec2 texels;  // How many of the image's texels that rectangle spans.
uniform int copies;   // Repeats across and down; 0 while there is no picture.
uniform int channel;  // The channel to show as grey, or negative to show all.
uniform bool premultiplied;

out vec4 colour;

const vec3 BACKGROUND = vec3(0.125), NOT_FINITE = vec3(1, 0, 1);
const int SQUARE = 8;

// Tests the bits, because a compiler may assume that NaN never occurs.
bool is_finite(vec4 value) {
  return all(lessThan(floatBitsToUint(value) & 0x7FFFFFFFu, uvec4(0x7F800000u)));
}

// Magnifies with nearest sampling, and minifies with mipmaps.
vec4 look_up(vec2 place) {
  ivec2 size = textureSize(image, 0);
  float shrinkage = texels.x / picture.z;
  if (shrinkage <= 1.0)
    return texelFetch(image, min(ivec2(place * texels), size - 1), 0);
  return textureLod(image, place * texels / vec2(size), log2(shrinkage));
}

vec3 shade(vec2 pixel) {
  if (copies == 0)
    return BACKGROUND;
  vec2 place = (pixel - picture.xy) / picture.zw;
  if (any(greaterThanEqual(abs(place - 0.5), vec2(0.5 * float(copies)))))
    return BACKGROUND;
  vec4 value = look_up(fract(place));
  if (channel >= 0)
    value = vec4(vec3(value[channel]), 1);
  if (!is_finite(value))
    return NOT_FINITE;
  value = clamp(value, 0.0, 1.0);
  ivec2 square = ivec2(pixel) / SQUARE;
  float board = ((square.x + square.y) & 1) == 0 ? 0.6 : 0.4;
  return value.rgb * (premultiplied ? 1.0 : value.a) + board * (1.0 - value.a);
}

void main() {
  colour = vec4(shade(vec2(gl_FragCoord.x, float(window.y) - gl_FragCoord.y)), 1);
}
