// Enlarges along one axis, linearly or with a Catmull-Rom spline. It can clamp at the picture's edges instead
// of wrapping. Away from the edges, the linear mode gives the same values as resample.glsl.
#include "lib/math.glsl"
#include "lib/period.glsl"
#include "filter/lib/resample.glsl"

// The CPU gets a specialised loop for each of the four values of `field`, which skips the others' work.
#define SPECIALIZED_MEMBER field
#define SPECIALIZED_VALUES(inputs) 4

#define ENLARGES_DOWN 1
#define ENLARGES_CUBIC 2

STRUCT(Enlarge) {
  int start, period; // The rectangle's first pixel, and the result's period.
  int lowest, highest; // The source pixels that the first period may read, relative to the source rectangle.
  int source_period;
  int field; // The sum of the flags above.
  int ends;   // If set, place_enlarge computes the limits above for each rectangle.
  int unused; // A struct starts at a multiple of 16 bytes.
  Resample boxes;
};

// The Catmull-Rom weights: near_weight for a tap up to 1 pixel away, and far_weight for one 1 to 2 away.
FORMULA float near_weight(float offset) {
  precise float weight = 1.0f + (offset * offset) * (1.5f * offset - 2.5f);
  return weight;
}

FORMULA float far_weight(float beyond_one) {
  precise float rest = 1.0f - beyond_one;
  precise float weight = (-0.5f * beyond_one) * (rest * rest);
  return weight;
}

FORMULA int clamp_index(int at, int lowest, int highest) {
  return at < lowest ? lowest : at > highest ? highest : at;
}

#define TAP(k) (is_down ? source_far(0, x, clamp_index(box.pixel + (k), lowest, highest)) : source_far(0, clamp_index(box.pixel + (k), lowest, highest), y))

KERNEL(enlarge, Enlarge, 1) {
  bool is_down = (p.field & ENLARGES_DOWN) != 0;
  int index = is_down ? y : x;
  Box box = find_box(p.boxes, index);
  int shift = periods_before(p.start + index, p.period) * p.source_period;
  int lowest = p.lowest + shift, highest = p.highest + shift;
  float first = TAP(0), share = box_weight(p.boxes, box.rest), sum = 0.0f;
  if ((p.field & ENLARGES_CUBIC) != 0) {
    precise float rest = 1.0f - share;
    sum = add_difference(sum, far_weight(share), TAP(-1), first);
    sum = add_difference(sum, near_weight(rest), TAP(1), first);
    sum = add_difference(sum, far_weight(rest), TAP(2), first);
  } else {
    sum = add_difference(sum, share, TAP(1), first);
  }
  return finish_box(either(box.rest > 0, sum, 0.0f), first);
}
