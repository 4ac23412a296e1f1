// Resampling along one axis, by whole numbers alone, so that a pixel is the same in any tile.
//
// Lengths are in units of which a source pixel has `unit`. Each new pixel averages a box that starts
// `stride` after the last one's. To shrink, the boxes lie side by side. To enlarge, each is one source
// pixel wide, about the new pixel's centre, which is linear interpolation.
#ifndef RESAMPLE_GLSL
#define RESAMPLE_GLSL

STRUCT(Resample) {
  int step_x, step_y; // From one source pixel to the next; one of them is 0.
  int unit, box;
  int stride_pixels, stride_rest;
  int first_pixel, first_rest; // Where the rectangle's first box starts.
  float per_unit, per_box;     // Their reciprocals.
};

STRUCT(Box) {
  int pixel; // The first that it covers,
  int rest;  // and how far into that it starts.
};

// The product may wrap, but the quotient in floats is off by one at most, so the remainder is right.
FORMULA Box find_box(Resample r, int index) {
  precise float estimate = (to_float(index) * to_float(r.stride_rest) + to_float(r.first_rest)) * r.per_unit;
  int carried = to_int(estimate);
  int rest = to_int(to_uint(index) * to_uint(r.stride_rest) + to_uint(r.first_rest) - to_uint(carried) * to_uint(r.unit));
  int correction = to_int(rest >= r.unit) - to_int(rest < 0);
  Box box;
  box.pixel = r.first_pixel + index * r.stride_pixels + carried + correction;
  box.rest = rest - correction * r.unit;
  return box;
}

// Of a pixel after the first, when the box has `left` more to cover.
FORMULA float box_weight(Resample r, int left) {
  precise float weight = to_float(left < r.unit ? left : r.unit) * r.per_box;
  return weight;
}

// Sums are taken about the first pixel, so that a flat picture stays exactly flat.
FORMULA float add_difference(float sum, float weight, float value, float first) {
  precise float total = flushed(sum + flushed(weight * flushed(value - first)));
  return total;
}

FORMULA float finish_box(float sum, float first) {
  precise float total = flushed(first + sum);
  return total;
}

#endif
