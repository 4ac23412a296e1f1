// --use
#include "steps/steps.h"

static bool add_nodes(Plan *plan, const void *options, Image *image, Error *error) {
  return plan_take_image(plan, *(const char *const *)options, image, error);
}

const Step step_use = {
    .name = "use",
    .role = STEP_SOURCE,
    .summary = "Make a named image current again",
    .details = "The name must come from an earlier --as.",
    .example = "--as height --ramp terrain -o colour.png --use height -o height.r16",
    .main = {"name", &param_name, 0, .placeholder = "NAME", .help = "The image"},
    .options_size = sizeof(const char *),
    .add_nodes = add_nodes,
};
