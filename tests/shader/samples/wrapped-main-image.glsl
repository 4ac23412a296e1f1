#define mainImage inner(out vec4 c); \
  void mainImage(out vec4 c, vec2 p) { inner(c); c *= 2.; } void inner
void mainImage(out vec4 c) { c = vec4(1, 2, 3, 1); }
