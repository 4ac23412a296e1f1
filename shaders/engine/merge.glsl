// Four channels as one RGBA texture, for a user's shader or a preview to read.

vec4 kernel(int x, int y) {
  return vec4(source(0, x, y), source(1, x, y), source(2, x, y), source(3, x, y));
}
