STRUCT(Threshold) {
  float level;
};

KERNEL(threshold, Threshold) {
  return source(0, x, y) >= p.level ? 1.0f : 0.0f;
}
