// The built-in noise has names like these of its own.
struct Place { int x; };
float fade(float t) { return t; }
const int MAX_OCTAVES = 1;

vec4 kernel(ivec2 p) {
  vec2 at = vec2(p) / 8.0;
  ivec2 n = ivec2(16);
  return vec4(perlin(at, n), simplex(at, n), cellular(at, n), fade(value_noise(at, n)));
}
