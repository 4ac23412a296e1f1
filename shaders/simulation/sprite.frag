// A soft disc, with its colour multiplied by its opacity.
in vec2 corner;
flat in vec4 colour;

vec4 kernel(int x, int y) {
  float falloff = max(1.0 - dot(corner, corner), 0.0);
  return vec4(colour.rgb, 1.0) * (colour.a * falloff * falloff * falloff);
}
