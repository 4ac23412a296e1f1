STRUCT(Constant) {
  float value;
};

FORMULA float constant(Constant p) {
  return flushed(p.value);
}

POINTWISE(constant, Constant, 0)
