// Plain arithmetic that reads nothing, for comparing the speeds of devices.
#include "lib/map.glsl"

STRUCT(Probe) {
  float rate; // Of a logistic map, which a compiler cannot shorten.
};

FORMULA float logistic(float rate, float value) {
  precise float next = rate * value * (1.0f - value);
  return next;
}

// Four separate chains keep a processor's units busy.
KERNEL(probe, Probe, 1) {
  float a = to_float(x & 15) * 0.06f, b = a * 0.5f, c = a * 0.25f, d = a * 0.75f;
  UNROLLED
  for (int i = 0; i < 32; i++) {
    a = logistic(p.rate, a);
    b = logistic(p.rate, b);
    c = logistic(p.rate, c);
    d = logistic(p.rate, d);
  }
  return a + b + c + d;
}
