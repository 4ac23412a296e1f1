// A symmetric filter along one axis. To round alike, all its kernels add the pairs of taps from the outside
// inwards, and the centre last.
#ifndef CONVOLVE_GLSL
#define CONVOLVE_GLSL

#define MAX_RADIUS 32

// A thread of convolve.comp computes CONVOLVE_RUN pixels. The other two are the work group's size.
#define CONVOLVE_RUN 16
#define CONVOLVE_ACROSS 32
#define CONVOLVE_ALONG 4

STRUCT(Convolve) {
  int step_x, step_y; // From one tap to the next; one of them is 0.
  int radius;         // Taps on each side. GLSL gets it as RADIUS too.
  int unused;
  vec4 weights[MAX_RADIUS + 1]; // Indexed by distance from the centre. Only x is used, as std140 pads arrays.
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
