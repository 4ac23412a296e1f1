// An unsharp mask.

STRUCT(Sharpen) {
  float amount;
};

FORMULA float sharpen(Sharpen p, float sharp, float blurred) {
  precise float value = flushed(sharp + flushed(flushed(p.amount) * flushed(sharp - blurred)));
  return value;
}

POINTWISE(sharpen, Sharpen, 2)
