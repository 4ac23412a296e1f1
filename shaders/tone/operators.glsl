// The operators and functions of --math, each a pointwise node.
#include "lib/functions.glsl"
#include "lib/random.glsl"
#include "lib/sample.glsl"
#include "tone/lib/srgb.glsl"

// Results are clamped to this magnitude, so that a sum of them cannot overflow.
#define LARGEST_RESULT 1e35f

// A constant in a formula is passed as a parameter instead of as an input.
STRUCT(Operands) {
  float first, second, third;
  int numbers; // A bit for each operand that is one of the constants above.
};

#define OPERAND_A either((p.numbers & 1) != 0, p.first, a)
#define OPERAND_B either((p.numbers & 2) != 0, p.second, b)
#define OPERAND_C either((p.numbers & 4) != 0, p.third, c)

// Clamps to LARGEST_RESULT and flushes denormals. NaN stays NaN.
FORMULA float limit_result(float value) {
  return flushed(keep_nan(value, min(LARGEST_RESULT, max(-LARGEST_RESULT, value))));
}

// Functions take finite arguments only. result_of then restores any NaN that an argument had.
FORMULA float argument(float value) {
  return flushed(clamp_magnitude(value, LARGEST_RESULT));
}

FORMULA float result_of(float a, float b, float result) {
  return either(is_nan(a), a, either(is_nan(b), b, clamped(flushed(result), -LARGEST_RESULT, LARGEST_RESULT)));
}

// ---- Arithmetic ----

FORMULA float sum_of(float a, float b) {
  precise float sum = flushed(a) + flushed(b);
  return limit_result(sum);
}

FORMULA float product_of(float a, float b) {
  precise float product = flushed(a) * flushed(b);
  return limit_result(product);
}

FORMULA float math_add(Operands p, float a, float b) {
  return sum_of(OPERAND_A, OPERAND_B);
}

FORMULA float math_subtract(Operands p, float a, float b) {
  return sum_of(OPERAND_A, -OPERAND_B);
}

FORMULA float math_multiply(Operands p, float a, float b) {
  return product_of(OPERAND_A, OPERAND_B);
}

// Faster versions without the clamp, for operands that are known not to overflow.
FORMULA float math_small_add(Operands p, float a, float b) {
  precise float sum = flushed(OPERAND_A) + flushed(OPERAND_B);
  return flushed(sum);
}

FORMULA float math_small_subtract(Operands p, float a, float b) {
  precise float difference = flushed(OPERAND_A) - flushed(OPERAND_B);
  return flushed(difference);
}

FORMULA float math_small_multiply(Operands p, float a, float b) {
  precise float product = flushed(OPERAND_A) * flushed(OPERAND_B);
  return flushed(product);
}

FORMULA float math_divide(Operands p, float a, float b) {
  return result_of(OPERAND_A, OPERAND_B, ratio(argument(OPERAND_A), argument(OPERAND_B)));
}

// The clamp keeps rounding errors from taking the result past 0 or the period.
FORMULA float math_mod(Operands p, float a, float b) {
  float value = argument(OPERAND_A), period = argument(OPERAND_B);
  precise float rest = value - product_of(period, round_down(ratio(value, period)));
  return result_of(OPERAND_A, OPERAND_B, clamped(rest, min(period, 0.0f), max(period, 0.0f)));
}

// This form is exact at c = 0 and at c = 1.
FORMULA float math_mix(Operands p, float a, float b, float c) {
  return sum_of(product_of(OPERAND_A, sum_of(1.0f, -OPERAND_C)), product_of(OPERAND_B, OPERAND_C));
}

// ---- Comparisons, which treat NaN as C's do ----

FORMULA float truth(float a, float b, bool holds) {
  return either(is_nan(a), 0.0f, either(is_nan(b), 0.0f, either(holds, 1.0f, 0.0f)));
}

FORMULA float math_less(Operands p, float a, float b) {
  return truth(OPERAND_A, OPERAND_B, flushed(OPERAND_A) < flushed(OPERAND_B));
}

FORMULA float math_at_most(Operands p, float a, float b) {
  return truth(OPERAND_A, OPERAND_B, flushed(OPERAND_A) <= flushed(OPERAND_B));
}

FORMULA float math_equal(Operands p, float a, float b) {
  return truth(OPERAND_A, OPERAND_B, flushed(OPERAND_A) == flushed(OPERAND_B));
}

FORMULA float math_choose(Operands p, float a, float b, float c) {
  return either((floatBitsToUint(OPERAND_A) & 0x7F800000u) != 0u, OPERAND_B, OPERAND_C);
}

// ---- Functions ----

FORMULA float math_min(Operands p, float a, float b) {
  return result_of(OPERAND_A, OPERAND_B, min(OPERAND_A, OPERAND_B));
}

FORMULA float math_max(Operands p, float a, float b) {
  return result_of(OPERAND_A, OPERAND_B, max(OPERAND_A, OPERAND_B));
}

FORMULA float math_abs(Operands p, float a) {
  return limit_result(magnitude(OPERAND_A));
}

FORMULA float math_floor(Operands p, float a) {
  return result_of(OPERAND_A, 0.0f, round_down(argument(OPERAND_A)));
}

// The curve of smoothstep.
FORMULA float math_ease(Operands p, float a) {
  float t = clamped(argument(OPERAND_A), 0.0f, 1.0f);
  precise float eased = flushed(t * t) * (3.0f - 2.0f * t);
  return result_of(OPERAND_A, 0.0f, eased);
}

FORMULA float math_sqrt(Operands p, float a) {
  return result_of(OPERAND_A, 0.0f, nearest_root(max(argument(OPERAND_A), 0.0f)));
}

FORMULA float math_hypot(Operands p, float a, float b) {
  return result_of(OPERAND_A, OPERAND_B, hypotenuse(argument(OPERAND_A), argument(OPERAND_B)));
}

FORMULA float math_pow(Operands p, float a, float b) {
  return result_of(OPERAND_A, OPERAND_B, raised(argument(OPERAND_A), argument(OPERAND_B)));
}

FORMULA float math_exp(Operands p, float a) {
  return result_of(OPERAND_A, 0.0f, exponential(argument(OPERAND_A)));
}

FORMULA float math_log(Operands p, float a) {
  return result_of(OPERAND_A, 0.0f, logarithm(argument(OPERAND_A)));
}

FORMULA float math_sin(Operands p, float a) {
  return result_of(OPERAND_A, 0.0f, shifted_sine(argument(OPERAND_A), 0));
}

FORMULA float math_cos(Operands p, float a) {
  return result_of(OPERAND_A, 0.0f, shifted_sine(argument(OPERAND_A), 1));
}

FORMULA float math_atan2(Operands p, float a, float b) {
  return result_of(OPERAND_A, OPERAND_B, angle_of(argument(OPERAND_A), argument(OPERAND_B)));
}

FORMULA float math_linear(Operands p, float a) {
  return limit_result(srgb_curve(false, OPERAND_A));
}

FORMULA float math_srgb(Operands p, float a) {
  return limit_result(srgb_curve(true, OPERAND_A));
}

// The third operand is the key.
FORMULA float math_hash(Operands p, float a, float b, float c) {
  uint key = floatBitsToUint(OPERAND_C);
  return unit_value(hash_pair(key, floatBitsToUint(canonical(OPERAND_A)), floatBitsToUint(canonical(OPERAND_B))));
}

// Most operators are so cheap that choosing between a constant and an input would double their time on the
// CPU. So each value of `numbers` with an input left gets a specialised loop.
#define SPECIALIZED_MEMBER numbers
#define SPECIALIZED_VALUES(inputs) ((1 << (inputs)) - 1)

POINTWISE(math_add, Operands, 2)
POINTWISE(math_subtract, Operands, 2)
POINTWISE(math_multiply, Operands, 2)
POINTWISE(math_small_add, Operands, 2)
POINTWISE(math_small_subtract, Operands, 2)
POINTWISE(math_small_multiply, Operands, 2)
POINTWISE(math_divide, Operands, 2)
POINTWISE(math_mod, Operands, 2)
POINTWISE(math_mix, Operands, 3)
POINTWISE(math_less, Operands, 2)
POINTWISE(math_at_most, Operands, 2)
POINTWISE(math_equal, Operands, 2)
POINTWISE(math_choose, Operands, 3)
POINTWISE(math_min, Operands, 2)
POINTWISE(math_max, Operands, 2)
POINTWISE(math_abs, Operands, 1)
POINTWISE(math_floor, Operands, 1)
POINTWISE(math_ease, Operands, 1)
POINTWISE(math_sqrt, Operands, 1)
POINTWISE(math_hypot, Operands, 2)
POINTWISE(math_pow, Operands, 2)
POINTWISE(math_exp, Operands, 1)
POINTWISE(math_log, Operands, 1)
POINTWISE(math_sin, Operands, 1)
POINTWISE(math_cos, Operands, 1)
POINTWISE(math_atan2, Operands, 2)
POINTWISE(math_linear, Operands, 1)
POINTWISE(math_srgb, Operands, 1)
POINTWISE(math_hash, Operands, 3)
