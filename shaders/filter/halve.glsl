// Resampling to half the width and half the height, in one pass.
#include "filter/lib/resample.glsl"

STRUCT(Halve) {
  int unused; // GLSL has no empty structs.
};

FORMULA float mean_of_two(float first, float second) {
  return finish_box(add_difference(0.0f, 0.5f, second, first), first);
}

KERNEL(halve, Halve, 1) {
  return mean_of_two(mean_of_two(source(0, 2 * x, 2 * y), source(0, 2 * x, 2 * y + 1)),
                     mean_of_two(source(0, 2 * x + 1, 2 * y), source(0, 2 * x + 1, 2 * y + 1)));
}
