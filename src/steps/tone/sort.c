// --sort
#include "steps/steps.h"
#include "steps/tone/ordering.h"

static bool add_nodes(Plan *plan, const void *options, Image *image, Error *error) {
  (void)options;
  return add_ordering(&plan->graph, ORDER_VALUES, image, error);
}

const Step step_sort = {
    .name = "sort",
    .role = STEP_FILTER,
    .summary = "The values in ascending order, row by row",
    .details = "It covers the whole picture or volume. NaN is an error.",
    .example = "--sort -o quantiles.npy",
    .add_nodes = add_nodes,
};
