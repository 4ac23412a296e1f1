// The sources are an image and its blur.

STRUCT(Sharpen) {
  float amount;
};

KERNEL(sharpen, Sharpen) {
  float sharp = source(0, x, y);
  precise float value = sharp + p.amount * (sharp - source(1, x, y));
  return value;
}
