// Halves a volume's depth. Each new slice is a weighted mean of up to three finer slices.
#include "filter/lib/resample.glsl"

STRUCT(MergeSlices) {
  float second_weight, third_weight;
  int depth; // The finer volume's depth.
};

KERNEL(merge_slices, MergeSlices, 1) {
  float first = source(0, x, y), sum = add_difference(0.0f, p.second_weight, source(1, x, y), first);
  return finish_box(add_difference(sum, p.third_weight, source(2, x, y), first), first);
}
