// Helps a kernel that handles the picture's edges itself to find which repeat of the picture a pixel is in.
#ifndef PERIOD_GLSL
#define PERIOD_GLSL

// Returns at / period without a division. The result is at most 2, because a rectangle starts within the
// first period and is never much longer than one period.
FORMULA int periods_before(int at, int period) {
  return to_int(at >= period) + to_int(at - period >= period);
}

// Wraps a place that is at most one period outside the first.
FORMULA int wrap_once(int at, int period) {
  return at < 0 ? at + period : at >= period ? at - period : at;
}

#endif
