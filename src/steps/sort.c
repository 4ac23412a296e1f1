// --sort
#include "graph/ordering.h"
#include "steps/steps.h"

static bool plan(Graph *graph, const void *options, Image *image, Error *error) {
  (void)options;
  *image = grey_image(luma_plane(graph, *image));
  return add_ordering(graph, "--sort", false, &image->planes[0], error);
}

const Step step_sort = {
    .name = "sort",
    .role = STEP_FILTER,
    .summary = "The values in ascending order, row by row",
    .details = "It covers the whole picture or volume. NaN is an error.",
    .example = "--sort -o quantiles.npy",
    .plan = plan,
};
