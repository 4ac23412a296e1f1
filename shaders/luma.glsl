// The luma of red, green and blue. Taken about green, it gives any grey back exactly.

STRUCT(Luma) {
  float red, blue; // Weights; green has the rest.
};

FORMULA float luma(Luma p, float red, float green, float blue) {
  precise float value = green + (p.red * (red - green) + p.blue * (blue - green));
  return value;
}

POINTWISE(luma, Luma, 3)
