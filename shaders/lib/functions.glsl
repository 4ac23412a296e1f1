// The C library's maths functions, written to give the same bits on every device. Each takes finite values,
// and returns 0 where it is undefined. The Taylor series stop once further terms cannot change a float.
#ifndef FUNCTIONS_GLSL
#define FUNCTIONS_GLSL

#include "lib/math.glsl"
#include "lib/quotient.glsl"

#define QUARTER_TURN 1.57079633f

FORMULA float negated_if(bool condition, float value) {
  return uintBitsToFloat(floatBitsToUint(value) ^ (to_uint(condition) << 31));
}

// Clamps to -most..most. It avoids min and max, which GCC turns into branches that it cannot vectorise.
FORMULA float clamp_magnitude(float value, float most) {
  return either(magnitude(value) < most, value, negated_if(value < 0.0f, most));
}

// Every float from 2^23 up is already an integer, and might overflow an int.
FORMULA float round_down(float value) {
#ifdef __SSE4_1__
  return floorf(value) + 0.0f; // The sum turns -0 into 0.
#else
  bool is_small = magnitude(value) < 8388608.0f;
  return either(is_small, to_float(floor_to_int(either(is_small, value, 0.0f))), value);
#endif
}

FORMULA float ratio(float dividend, float divisor) {
  bool is_defined = magnitude(divisor) > 0.0f;
  float result = quotient(dividend, either(is_defined, magnitude(divisor), 1.0f));
  return either(is_defined, negated_if(divisor < 0.0f, result), 0.0f);
}

// Scaling by 2^-64 or 2^64 keeps the squares within the range of floats.
FORMULA float hypotenuse(float a, float b) {
  float most = max(magnitude(a), magnitude(b));
  float scale = either(most > 1e18f, 5.42101086e-20f, either(most < 1e-12f, 1.84467441e19f, 1.0f));
  float unscale = either(most > 1e18f, 1.84467441e19f, either(most < 1e-12f, 5.42101086e-20f, 1.0f));
  precise float x = a * scale;
  precise float y = b * scale;
  precise float sum = flushed(x * x) + flushed(y * y);
  precise float result = nearest_root(sum) * unscale;
  return result;
}

// Returns sin(angle + quarters * pi / 2). The range reduction splits pi / 2 into three constants (Cody and
// Waite), so that their products with `count` are exact for angles up to 100,000.
FORMULA float shifted_sine(float angle, int quarters) {
  precise float nudged = clamp_magnitude(angle, 1e9f) * 0.636619772f + 0.5f;
  int count = floor_to_int(nudged);
  float whole = to_float(count);
  precise float rest = ((angle - whole * 1.5703125f) - whole * 4.8255920410e-4f) - whole * 1.2675907950e-6f;
  float t = clamp_magnitude(rest, 1.0f);
  precise float q = t * t;
  precise float sine = t * (1.0f + q * (-0.166666667f + q * (0.00833333333f + q * (-1.98412698e-4f + q * 2.75573192e-6f))));
  precise float cosine = 1.0f + q * (-0.5f + q * (0.0416666667f + q * (-0.00138888889f + q * 2.48015873e-5f)));
  int quadrant = count + quarters;
  return negated_if((quadrant & 2) != 0, either((quadrant & 1) != 0, cosine, sine));
}

// atan2. Symmetry reduces the angle to 0..45 degrees. An angle above 22.5 is then measured from 45, so that
// the series converges quickly.
FORMULA float angle_of(float y, float x) {
  float least = min(magnitude(x), magnitude(y)), most = max(magnitude(x), magnitude(y));
  precise float border = flushed(most * 0.414213562f);
  bool is_far = least > border;
  precise float difference = flushed(least - most);
  precise float sum = least + most;
  float t = ratio(either(is_far, difference, least), either(is_far, sum, most));
  precise float q = t * t;
  precise float series = 0.111111111f + q * (-0.0909090909f + q * (0.0769230769f + q * -0.0666666667f));
  series = 1.0f + q * (-0.333333333f + q * (0.2f + q * (-0.142857143f + q * series)));
  precise float flat_angle = t * series + either(is_far, 0.785398163f, 0.0f);
  precise float steep_angle = QUARTER_TURN - flat_angle;
  float right_angle = either(magnitude(y) > magnitude(x), steep_angle, flat_angle);
  precise float left_angle = 3.14159265f - right_angle;
  return negated_if(y < 0.0f, either(x < 0.0f, left_angle, right_angle));
}

// Returns 2^whole * e^rest, where |rest| is at most ln(2) / 2.
FORMULA float scaled_exponential(int whole, float rest) {
  precise float result = exponential_series(rest) * uintBitsToFloat(to_uint(whole + 127) << 23);
  return either(whole < -124, 0.0f, result);
}

// The result saturates at e^87.
FORMULA float exponential(float value) {
  float limited = clamp_magnitude(value, 87.0f);
  precise float nudged = limited * 1.44269504f + 0.5f;
  int whole = floor_to_int(nudged);
  precise float rest = (limited - to_float(whole) * 0.693359375f) + to_float(whole) * 2.12194440e-4f;
  return scaled_exponential(whole, rest);
}

FORMULA float logarithm(float value) {
  precise float result = logarithm_2(either(value > 0.0f, value, 1.0f)) * 0.693147181f;
  return result;
}

// pow. As in C, a negative base needs an integer exponent. The result saturates at 2^126.
FORMULA float raised(float base, float exponent) {
  bool is_zero = magnitude(base) <= 0.0f;
  precise float log2_result = logarithm_2(either(is_zero, 1.0f, magnitude(base))) * exponent;
  float limited = clamp_magnitude(log2_result, 126.0f);
  precise float nudged = limited + 0.5f;
  int whole = floor_to_int(nudged);
  precise float rest = (limited - to_float(whole)) * 0.693147181f;
  float result = either(is_zero, either(magnitude(exponent) > 0.0f, 0.0f, 1.0f), scaled_exponential(whole, rest));
  precise float halved = exponent * 0.5f;
  float of_negative = either(round_down(exponent) < exponent, 0.0f, negated_if(round_down(halved) < halved, result));
  return either(base < 0.0f, of_negative, result);
}

#endif
