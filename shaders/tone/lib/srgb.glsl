// The sRGB transfer function and its inverse. The curve extends above 1, and the linear segment below 0.
// They select only with `either`, because GCC turns min and max into branches here, and then does not vectorise.
#ifndef SRGB_GLSL
#define SRGB_GLSL

#include "lib/math.glsl"

// pow for a positive value. The result saturates at 2^64.
FORMULA float raise_to(float value, float exponent) {
  precise float scaled = logarithm_2(value) * exponent;
  scaled = either(scaled < 64.0f, scaled, 64.0f);
  int whole = floor_to_int(either(scaled > -1.0f, scaled, -1.0f)) + 1;
  precise float rest = scaled - to_float(whole);
  precise float raised = exponential_2(rest) * uintBitsToFloat(to_uint(whole + 127) << 23);
  return raised;
}

FORMULA float srgb_curve(bool encodes, float value) {
  float knee = either(encodes, 0.0031308f, 0.04045f);
  bool is_curved = value > knee;
  float curved = either(is_curved, value, knee);
  precise float foot = flushed(value * either(encodes, 12.92f, 0.0773993808f));
  precise float shifted = (curved + 0.055f) * 0.947867299f;
  float raised = raise_to(either(encodes, curved, shifted), either(encodes, 0.416666667f, 2.4f));
  precise float encoded = raised * 1.055f - 0.055f;
  float result = either(is_curved, either(encodes, encoded, raised), foot);
  return keep_nan(value, either(curved == 1.0f, 1.0f, result));
}

#endif
