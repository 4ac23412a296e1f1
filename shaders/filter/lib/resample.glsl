// Resampling along one axis. Positions are integers, so a pixel does not depend on where its tile starts.
//
// Lengths are in units of 1 / `unit` source pixels. Each new pixel is the mean of a box, which starts one
// stride after the previous box. When shrinking, the boxes lie side by side. When enlarging, each box is one
// source pixel wide and centred on the new pixel, which amounts to linear interpolation.
#ifndef RESAMPLE_GLSL
#define RESAMPLE_GLSL

STRUCT(Resample) {
  int step_x, step_y; // From one source pixel to the next; one of them is 0.
  int unit, box;
  int stride_pixels, stride_rest;
  int first_pixel, first_rest; // Where the rectangle's first box starts.
  float per_unit, per_box;     // The reciprocals of `unit` and `box`.
};

STRUCT(Box) {
  int pixel; // The first source pixel that the box covers.
  int rest;  // How many units into that pixel the box starts.
};

// Divides without 64-bit integers. The quotient, estimated in floats, is off by at most one, so the remainder
// is small and comes out right even if the 32-bit products overflow.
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

// Returns the weight of any pixel but the box's first, when `left` units of the box remain.
FORMULA float box_weight(Resample r, int left) {
  precise float weight = to_float(left < r.unit ? left : r.unit) * r.per_box;
  return weight;
}

// Summing differences from the first pixel keeps a flat picture exactly flat.
FORMULA float add_difference(float sum, float weight, float value, float first) {
  precise float total = flushed(sum + flushed(weight * flushed(value - first)));
  return total;
}

FORMULA float finish_box(float sum, float first) {
  precise float total = flushed(first + sum);
  return total;
}

#endif
