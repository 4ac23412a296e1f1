// Divides a colour by its weight. If the weight is not positive, the colour is unchanged.
#include "lib/math.glsl"
#include "lib/quotient.glsl"

STRUCT(Unweigh) {
  float hole_below; // If not 0, a smaller weight gives NaN.
};

FORMULA float unweigh(Unweigh p, float colour, float weight) {
  bool is_usable = floatBitsToUint(weight) - 0x00800000u < 0x7F000000u; // Positive and normal.
  float plain = quotient(colour, either(is_usable, weight, 1.0f));
  return either(p.hole_below > 0.0f, either(weight < p.hole_below, uintBitsToFloat(NAN_BITS), plain), plain);
}

POINTWISE(unweigh, Unweigh, 2)
