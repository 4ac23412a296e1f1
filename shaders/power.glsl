// Raises a value from 0..1 to a positive power, with both ends exact.
#include "lib/math.glsl"

STRUCT(Power) {
  float exponent;
};

KERNEL(power, Power) {
  float value = source(0, x, y);
  bool inside = value > 0.0f && value < 1.0f;
  precise float scaled = logarithm_2(inside ? value : 0.5f) * p.exponent;
  float raised = min(exponential_2(scaled), 1.0f);
  return inside ? raised : value;
}
