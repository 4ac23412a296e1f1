STRUCT(Constant) {
  float value;
};

KERNEL(constant, Constant) {
  return p.value;
}
