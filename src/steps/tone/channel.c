// --channel
#include "steps/steps.h"

static bool add_nodes(Plan *plan, const void *options, Image *image, Error *error) {
  (void)error;
  *image = channel_image(&plan->graph, *image, *(const int *)options);
  return true;
}

const Step step_channel = {
    .name = "channel",
    .role = STEP_FILTER,
    .summary = "Take one channel, as grey",
    .details = "Grey is its own red, green and blue. An image without alpha has an alpha of 1.",
    .example = "--normal-map --channel b -o flatness.png",
    .main = {"channel", &param_choice, 0, CHOICES("r", "g", "b", "a"),
             .help = "The channel to take"},
    .options_size = sizeof(int),
    .add_nodes = add_nodes,
};
