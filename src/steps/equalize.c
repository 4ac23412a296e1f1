// --equalize
#include "graph/ordering.h"
#include "steps/steps.h"

static bool plan(Graph *graph, const void *options, Image *image, Error *error) {
  (void)options;
  *image = grey_image(luma_plane(graph, *image));
  return add_ordering(graph, "--equalize", true, &image->planes[0], error);
}

const Step step_equalize = {
    .name = "equalize",
    .role = STEP_FILTER,
    .summary = "Replace each value by its rank, for a flat histogram",
    .details = "The result is rank / (pixels - 1), over the whole picture or volume, and equal "
               "values share "
               "their mean rank. A threshold of T after it covers 1 - T of the picture.",
    .example = "--equalize --threshold 0.7 -o cover-30.png",
    .plan = plan,
};
