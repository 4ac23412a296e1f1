// One component of a normal map's vector, after normalising the vector.
#include "lib/math.glsl"

STRUCT(Renormalize) {
  int component;
  // Set this for an unfiltered input. A blue of 0 is then reconstructed from red and green, and a vector that
  // already has unit length, within rounding, keeps its exact value.
  int repairs;
};

// NaN counts as 0.
FORMULA float signed_part(float colour) {
  precise float part = 2.0f * min(max_else(colour, 0.0f), 1.0f) - 1.0f;
  return part;
}

// A vector of zero length becomes (0, 0, 1).
FORMULA float renormalize(Renormalize p, float red, float green, float blue) {
  float x = signed_part(red), y = signed_part(green), z = signed_part(blue);
  precise float xy_squared = x * x + y * y;
  precise float rest = 1.0f - xy_squared;
  bool lacks_blue = (p.repairs & to_int(z == -1.0f)) != 0;
  z = either(lacks_blue, square_root(max(rest, 0.0f)), z);
  precise float squared = xy_squared + z * z;
  precise float length_error = squared - 1.0f;
  bool is_unit = (p.repairs & to_int(!lacks_blue) & to_int(magnitude(length_error) < 1e-5f)) != 0;
  float own = min(max_else(either(p.component == 0, red, either(p.component == 1, green, blue)), 0.0f), 1.0f);
  float part = either(p.component == 0, x, either(p.component == 1, y, z));
  precise float colour = (part * inverse_root(max(squared, 1e-12f))) * 0.5f + 0.5f;
  float unit = either(squared > 1e-12f, min(max(colour, 0.0f), 1.0f), either(p.component == 2, 1.0f, 0.5f));
  return either(is_unit, flushed(own), unit);
}

POINTWISE(renormalize, Renormalize, 3)
