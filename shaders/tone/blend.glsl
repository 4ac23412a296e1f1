// Blends the current image with another, with a strength that a mask may scale.
#include "lib/math.glsl"
#include "lib/mix.glsl"

#define BLEND_MIX 0
#define BLEND_ADD 1
#define BLEND_SUBTRACT 2
#define BLEND_MULTIPLY 3
#define BLEND_SCREEN 4
#define BLEND_OVERLAY 5
#define BLEND_MIN 6
#define BLEND_MAX 7

STRUCT(Blend) {
  int mode;
  float amount;
  int masked;
};

// Computes every mode and selects one. The modes are cheap, and code without branches vectorises.
FORMULA float combine(int mode, float a, float b) {
  precise float product = flushed(a * b);
  precise float inverse = (1.0f - a) * (1.0f - b);
  precise float sum = flushed(a + b);
  precise float difference = flushed(a - b);
  precise float screen = 1.0f - inverse;
  precise float overlay = a < 0.5f ? product + product : 1.0f - (inverse + inverse);
  float result = either(mode == BLEND_ADD, sum, b);
  result = either(mode == BLEND_SUBTRACT, difference, result);
  result = either(mode == BLEND_MULTIPLY, product, result);
  result = either(mode == BLEND_SCREEN, screen, result);
  result = either(mode == BLEND_OVERLAY, overlay, result);
  result = either(mode == BLEND_MIN, min_else(a, b), result);
  return either(mode == BLEND_MAX, max_else(a, b), result);
}

FORMULA float blend(Blend p, float current, float other, float mask) {
  float combined = combine(p.mode, current, other);
  precise float strength = flushed(flushed(p.amount) * either(p.masked != 0, mask, 1.0f));
  float partly = mix_values(current, combined, strength);
  return strength == 1.0f ? combined : partly; // Full strength avoids the mix's rounding.
}

POINTWISE(blend, Blend, 3)
