// Replaces the pixels that are not known by NaN.
#include "lib/quotient.glsl"

STRUCT(PunchHoles) {
  int unused; // GLSL has no empty structs.
};

FORMULA float punch_holes(PunchHoles p MAYBE_UNUSED, float value, float is_known) {
  return either(is_known > 0.0f, value, uintBitsToFloat(NAN_BITS));
}

POINTWISE(punch_holes, PunchHoles, 2)
