// Interpolates two maps of the probes' results along their rows, to the width of the picture.
#include "terrain/lib/probes.glsl"

STRUCT(Widen) {
  int left; // As in ProbeRay.
};

KERNEL(light_widen, Widen, 2) {
  int column = (x + p.left) >> PROBE_SHIFT;
  float share = past_probe(x + p.left);
  return two(lerp(source_far(0, column, y), source_far(0, column + 1, y), share),
             lerp(source_far(1, column, y), source_far(1, column + 1, y), share));
}
