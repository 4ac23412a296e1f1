// The luma of red, green and blue. Weighting their differences from green returns any grey exactly.

STRUCT(Luma) {
  float red, blue; // Weights; green has the rest.
};

FORMULA float luma(Luma p, float red, float green, float blue) {
  precise float of_red = flushed(p.red * flushed(red - green));
  precise float of_blue = flushed(p.blue * flushed(blue - green));
  precise float value = flushed(green + flushed(of_red + of_blue));
  return value;
}

POINTWISE(luma, Luma, 3)
