void mainImage(out vec4 c, vec2 p) {
  float sum;
  vec3 colour;
  for (int i = 0; i < int(p.x); i++) sum += 0.125;
  colour.x += sum;
  c = vec4(colour + 0.25, 1);
}
