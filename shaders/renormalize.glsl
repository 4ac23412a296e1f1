// One component of a normal map's vector, brought back to a length of 1.
#include "lib/math.glsl"

STRUCT(Renormalize) {
  int component;
};

// NaN counts as 0.
FORMULA float signed_part(float colour) {
  precise float part = 2.0f * min(max_else(colour, 0.0f), 1.0f) - 1.0f;
  return part;
}

// Vectors that have cancelled out point straight up.
FORMULA float renormalize(Renormalize p, float red, float green, float blue) {
  float x = signed_part(red), y = signed_part(green), z = signed_part(blue);
  precise float squared = (x * x + y * y) + z * z;
  float part = either(p.component == 0, x, either(p.component == 1, y, z));
  precise float colour = (part * inverse_root(max(squared, 1e-12f))) * 0.5f + 0.5f;
  return either(squared > 1e-12f, min(max(colour, 0.0f), 1.0f), either(p.component == 2, 1.0f, 0.5f));
}

POINTWISE(renormalize, Renormalize, 3)
