// --invert
#include "steps/steps.h"

#include "cpu/glsl.h"

#include "invert.glsl"

static bool plan(Graph *graph, const void *options, Image *image, Error *error) {
  (void)options;
  (void)error;
  static const Kernel kernel = {FORMULA_KERNEL(invert, Invert)};
  static const Invert params = {.white = 1};
  map_colours(graph, image, &kernel, &params);
  return true;
}

const Step step_invert = {
    .name = "invert",
    .role = STEP_FILTER,
    .summary = "1 - v",
    .details = "Alpha is left alone.",
    .example = "--noise cellular octaves=1 --invert -o pebbles.png",
    .plan = plan,
};
