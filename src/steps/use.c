// --use
#include "steps/steps.h"

static bool plan(Graph *graph, const void *options, Image *image, Error *error) {
  return take_image(graph, *(const char *const *)options, image, error);
}

const Step step_use = {
    .name = "use",
    .role = STEP_SOURCE,
    .summary = "Make a named image current again",
    .details = "The name must come from an earlier --as.",
    .example = "--as height --ramp terrain -o colour.png --use height -o height.r16",
    .main = {"name", &param_name, 0, .placeholder = "NAME", .help = "The image"},
    .options_size = sizeof(const char *),
    .plan = plan,
};
