STRUCT(Constant) {
  float value;
};

FORMULA float constant(Constant p) {
  return p.value;
}

POINTWISE(constant, Constant, 0)
