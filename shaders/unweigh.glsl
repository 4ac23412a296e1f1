// Divides a colour by its weight. Without a positive one, the colour stays.
#include "lib/math.glsl"
#include "lib/quotient.glsl"

STRUCT(Unweigh) {
  int unused; // GLSL has no empty structs.
};

FORMULA float unweigh(Unweigh p MAYBE_UNUSED, float colour, float weight) {
  bool is_usable = floatBitsToUint(weight) - 0x00800000u < 0x7F000000u; // Positive and normal.
  return quotient(colour, either(is_usable, weight, 1.0f));
}

POINTWISE(unweigh, Unweigh, 2)
