// Where a kernel's pixels lie within the picture along one axis, for a kernel that minds its edges.
#ifndef PERIOD_GLSL
#define PERIOD_GLSL

// A rectangle starts within the first period, and a seamless one is never much longer than a period.
// So this is 0, 1 or 2.
FORMULA int periods_before(int at, int period) {
  return to_int(at >= period) + to_int(at - period >= period);
}

#endif
