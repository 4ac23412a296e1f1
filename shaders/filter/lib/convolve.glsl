// A symmetric filter along one axis. Every kernel adds the pairs of taps from the outside in, and
// the centre last.
#ifndef CONVOLVE_GLSL
#define CONVOLVE_GLSL

#define MAX_RADIUS 32

STRUCT(Convolve) {
  int step_x, step_y; // From one tap to the next; one of them is 0.
  int radius;         // Taps on each side. GLSL gets it as RADIUS too.
  int unused;
  vec4 weights[MAX_RADIUS + 1]; // In x, by distance from the centre.
};

FORMULA float add_taps(float sum, float weight, float before, float after) {
  precise float total = flushed(sum + flushed(weight * flushed(before + after)));
  return total;
}

FORMULA float add_centre(float sum, float weight, float centre) {
  precise float total = flushed(sum + flushed(weight * centre));
  return total;
}

#endif
