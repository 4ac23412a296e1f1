// --equalize
#include "steps/steps.h"
#include "steps/tone/ordering.h"

static bool add_nodes(Plan *plan, const void *options, Image *image, Error *error) {
  (void)options;
  return add_ordering(&plan->graph, ORDER_RANKS, image, error);
}

const Step step_equalize = {
    .name = "equalize",
    .role = STEP_FILTER,
    .summary = "Replace each value by its rank, for a flat histogram",
    .details =
        "The result is rank / (pixels - 1), over the whole picture or volume, and equal "
        "values share their mean rank. A threshold of T after it covers 1 - T of the picture.",
    .example = "--equalize --threshold 0.7 -o cover-30.png",
    .add_nodes = add_nodes,
};
