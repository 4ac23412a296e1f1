// --invert
#include "steps/steps.h"

#include "device/cpu/glsl.h"

#include "tone/invert.glsl"

static bool add_nodes(Plan *plan, const void *options, Image *image, Error *error) {
  (void)options;
  (void)error;
  static const Kernel kernel = {KERNEL_OF(invert), .kind = NODE_POINTWISE, .cost = 0.05};
  const Units units = image->units; // As for --math '1 - v'.
  map_colours(&plan->graph, image, (Node){&kernel, &(Invert){.white = 1}});
  image->units = units;
  return true;
}

const Step step_invert = {
    .name = "invert",
    .role = STEP_FILTER,
    .summary = "1 - v",
    .details = "Alpha is left alone.",
    .example = "--noise cellular octaves=1 --invert -o pebbles.png",
    .add_nodes = add_nodes,
};
