// --normalize: stretches the picture's own range to 0..1.
#include "steps/steps.h"
#include "steps/tone/levels.h"

static bool add_nodes(Plan *plan, const void *options, Image *image, Error *error) {
  (void)options;
  (void)error;
  static const Kernel range = {.name = "range", .kind = NODE_REDUCE, .examine = check_finite_range};
  stretch_to_unit_range(&plan->graph, image, &range);
  return true;
}

const Step step_normalize = {
    .name = "normalize",
    .role = STEP_FILTER,
    .summary = "Stretch the picture's range to exactly 0..1",
    .details = "It measures the whole picture, whatever --region writes of it, so that pieces "
               "agree. One range serves red, green and blue, and alpha is left alone. A flat "
               "picture becomes 0.5.",
    .example = "--size 1009 --normalize -o height.r16",
    .add_nodes = add_nodes,
};
