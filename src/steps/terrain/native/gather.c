// Runs both of light_gather's passes for coloured light as one, in which the compiler finds the
// bands' weights only once.
#include "device/cpu/glsl.h"

#include "terrain/bounce.glsl"

#include "device/cpu/loops.h"

// The sources are three groups of four: the ground, the probes' results and the earlier sums.
FORMULA vec4 gather_pair(Gather gather, const Work from, int first, int x, int y) {
  const Source *ground = from.sources, *distant = ground + 4, *sums = distant + 4;
  const Work pair = {.sources = {ground[0], ground[first], ground[first + 1], distant[0],
                                 distant[first], distant[first + 1], sums[first], sums[first + 1]}};
  gather.sums_weight = first == 0;
  return light_gather_pixel(gather, pair, NULL, x, y);
}

FORMULA vec4 gather_all(Gather gather, const Work from, int x, int y) {
  const vec4 first = gather_pair(gather, from, 0, x, y),
             second = gather_pair(gather, from, 2, x, y);
  return (vec4){first.x, first.y, second.x, second.y};
}

NATIVE_KERNEL(light_gather_colour) {
  const Gather gather = *(const Gather *)work->params;
  const Work from = *work;
  EACH_PIXEL(4, gather_all(gather, from, x, y))
}
