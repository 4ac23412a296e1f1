// A slice of a volume of half the depth, from the three finer ones that it may cover.
#include "filter/lib/resample.glsl"

STRUCT(MergeSlices) {
  float second_weight, third_weight;
  int depth; // Of the finer volume.
};

KERNEL(merge_slices, MergeSlices, 1) {
  float first = source(0, x, y), sum = add_difference(0.0f, p.second_weight, source(1, x, y), first);
  return finish_box(add_difference(sum, p.third_weight, source(2, x, y), first), first);
}
