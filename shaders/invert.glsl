STRUCT(Invert) {
  float white;
};

KERNEL(invert, Invert) {
  precise float value = p.white - source(0, x, y);
  return value;
}
