// One component of a normal map's vector, brought back to a length of 1.
#include "lib/math.glsl"

STRUCT(Renormalize) {
  int component;
  // For a map as it comes: a blue of 0 is worked out from red and green, and a vector that is
  // a unit long but for rounding stays as it is.
  int repairs;
};

// NaN counts as 0.
FORMULA float signed_part(float colour) {
  precise float part = 2.0f * min(max_else(colour, 0.0f), 1.0f) - 1.0f;
  return part;
}

// Vectors that have cancelled out point straight up.
FORMULA float renormalize(Renormalize p, float red, float green, float blue) {
  float x = signed_part(red), y = signed_part(green), z = signed_part(blue);
  precise float leaning = x * x + y * y;
  precise float rest = 1.0f - leaning;
  bool lacks_blue = (p.repairs & to_int(z == -1.0f)) != 0;
  z = either(lacks_blue, square_root(max(rest, 0.0f)), z);
  precise float squared = leaning + z * z;
  precise float miss = squared - 1.0f;
  bool stays = (p.repairs & to_int(!lacks_blue) & to_int(magnitude(miss) < 1e-5f)) != 0;
  float own = min(max_else(either(p.component == 0, red, either(p.component == 1, green, blue)), 0.0f), 1.0f);
  float part = either(p.component == 0, x, either(p.component == 1, y, z));
  precise float colour = (part * inverse_root(max(squared, 1e-12f))) * 0.5f + 0.5f;
  float unit = either(squared > 1e-12f, min(max(colour, 0.0f), 1.0f), either(p.component == 2, 1.0f, 0.5f));
  return either(stays, flushed(own), unit);
}

POINTWISE(renormalize, Renormalize, 3)
