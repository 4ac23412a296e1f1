// Enlarges along one axis, linearly or by a Catmull-Rom spline, and can keep opposite edges apart.
// Away from the edges, its linear form gives the values of resample.glsl.
#include "lib/math.glsl"
#include "lib/period.glsl"
#include "filter/lib/resample.glsl"

// On the CPU each of the four fields has a loop, which leaves out the work for the others.
#define SPECIALIZED_MEMBER field
#define SPECIALIZED_VALUES(inputs) 4

#define ENLARGES_DOWN 1
#define ENLARGES_CUBIC 2

STRUCT(Enlarge) {
  int start, period; // Of the rectangle, and of the result.
  int lowest, highest; // The source's pixels that the first period may read, counted from the rectangle's.
  int source_period;
  int field; // The sum of the flags above.
  int ends;   // The host has set the limits above for each rectangle.
  int unused; // A struct starts at a multiple of 16 bytes.
  Resample boxes;
};

// The weight of a pixel at that distance, from 0 to 1 for a near one and from 1 to 2 for a far one.
FORMULA float near_weight(float away) {
  precise float weight = 1.0f + (away * away) * (1.5f * away - 2.5f);
  return weight;
}

FORMULA float far_weight(float beyond_one) {
  precise float rest = 1.0f - beyond_one;
  precise float weight = (-0.5f * beyond_one) * (rest * rest);
  return weight;
}

FORMULA int held_between(int at, int lowest, int highest) {
  return at < lowest ? lowest : at > highest ? highest : at;
}

#define TAP(k) (is_down ? source_far(0, x, held_between(box.pixel + (k), lowest, highest)) : source_far(0, held_between(box.pixel + (k), lowest, highest), y))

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
