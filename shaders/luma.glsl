// The luma of red, green and blue. Taken about green, it gives any grey back exactly.

STRUCT(Luma) {
  float red, blue; // Weights; green has the rest.
};

KERNEL(luma, Luma) {
  float green = source(1, x, y);
  precise float value =
      green + (p.red * (source(0, x, y) - green) + p.blue * (source(2, x, y) - green));
  return value;
}
