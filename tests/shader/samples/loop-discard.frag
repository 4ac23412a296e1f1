uniform int n;
void main() {
  float s = 0.;
  for (int i = 0; i < n; i++) s = floor(s + 1.5);
  if (s < float(n)) discard;
  gl_FragColor = vec4(s);
}
