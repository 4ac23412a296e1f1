uniform int n;
void mainImage(out vec4 c, vec2 p) {
  float s = 0.;
  for (int i = 0; i < n; i++) s = floor(s + 1.5);
  c = vec4(s);
}
