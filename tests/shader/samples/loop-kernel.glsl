uniform int n;
vec4 kernel(ivec2 p) {
  float s = 0.;
  for (int i = 0; i < n * int(p.x == 5 && STEP == 0); i++) s = floor(s + 1.5);
  return STEP == 0 ? vec4(s) : source(p);
}
