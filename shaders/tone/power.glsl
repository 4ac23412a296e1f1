// Raises a value from 0..1 to a positive power, with both ends exact.
#include "lib/math.glsl"

STRUCT(Power) {
  float exponent;
};

FORMULA float power(Power p, float value) {
  precise float scaled = logarithm_2(value) * p.exponent;
  float raised = exponential_2(scaled);
  return keep_nan(value, either(value > 0.0f, raised, value));
}

POINTWISE(power, Power, 1)
