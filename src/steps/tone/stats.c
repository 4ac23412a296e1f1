// --stats: reports on the current image.
#include "steps/steps.h"

static bool add_nodes(Plan *plan, const void *options, Image *image, Error *error) {
  (void)options;
  (void)error;
  add_report(&plan->graph, REPORT_STATISTICS, *image);
  return true;
}

const Step step_stats = {
    .name = "stats",
    .role = STEP_SINK,
    .summary = "Print the minimum, maximum, mean and standard deviation",
    .details = "There is a number for each channel, with the digits that it needs to read back "
               "exactly. It covers the whole picture, whatever --region writes of it, and skips "
               "NaN. The deviation is that of the population. It and the mean agree between "
               "backends to 1e-6.",
    .example = "--blur 2 --stats --json",
    .add_nodes = add_nodes,
};
