// One channel of three 8-bit samples that were loaded as one integer, divided by 255.

STRUCT(UnpackByte) {
  int shift;
};

// 1/255 is split in two. The first product is exact, and the sum is then the nearest quotient.
FORMULA float unpack_byte(UnpackByte p, float bytes) {
  float count = to_float((to_int(bytes) >> p.shift) & 255);
  precise float quotient = count * 0.0039215087890625f + count * 5.98383885e-8f;
  return quotient;
}

POINTWISE(unpack_byte, UnpackByte, 1)
