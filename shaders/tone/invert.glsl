STRUCT(Invert) {
  float white;
};

FORMULA float invert(Invert p, float value) {
  precise float inverted = p.white - value;
  return inverted;
}

POINTWISE(invert, Invert, 1)
