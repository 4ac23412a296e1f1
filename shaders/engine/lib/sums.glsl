// Code shared by the kernels that sum maps.
#include "lib/map.glsl"

#define SUMS_FOLD 4       // Each level is this many times narrower and shorter than the one before.
#define SUMS_THREADS 1024 // The size of the work group of sums.comp.

STRUCT(Folding) {
  int width, height; // The inputs' size.
};

FORMULA int folded_side(int side) {
  return (side + SUMS_FOLD - 1) / SUMS_FOLD;
}

FORMULA vec4 add_terms(vec4 sums, vec4 terms, bool inside) {
  precise float x = sums.x + either(inside, terms.x, 0.0f), y = sums.y + either(inside, terms.y, 0.0f);
  precise float z = sums.z + either(inside, terms.z, 0.0f), w = sums.w + either(inside, terms.w, 0.0f);
  return four(x, y, z, w);
}
