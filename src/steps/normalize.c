// --normalize: stretches the picture's own range to 0..1.
#include "steps/levels.h"
#include "steps/steps.h"

static bool examine(const Node *node, const Summary *summaries, Line *warning, Error *error) {
  (void)warning;
  const Summary range = merge_summaries(node, summaries);
  if (isfinite(range.min) && isfinite(range.max))
    return true;
  error_set(error, STATUS_FAILED, "the picture has no finite range; clamp it first, with --levels");
  return node_blame(node, error);
}

static bool add_nodes(Plan *plan, const void *options, Image *image, Error *error) {
  (void)options;
  (void)error;
  static const Operation operation = {.name = "range", .kind = NODE_REDUCE, .examine = examine};
  Image colour = *image;
  colour.channels = colour_channels(*image);
  add_measured_levels(&plan->graph, image, add_reduction(&plan->graph, (Node){&operation}, colour));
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
