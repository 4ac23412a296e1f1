// --as
#include "steps/steps.h"

static bool add_nodes(Plan *plan, const void *options, Image *image, Error *error) {
  (void)error;
  plan_name_image(plan, *(const char *const *)options, *image, plan->image_maker);
  return true;
}

const Step step_as = {
    .name = "as",
    .role = STEP_LABEL,
    .summary = "Name the current image",
    .details = "Later steps share it, and it is computed once. A name may be given again, and then "
               "means the newer image.",
    .example = "--as height --normal-map -o normal.png --use height -o height.png",
    .main = {"name", &param_name, 0, .placeholder = "NAME", .help = "What to call it"},
    .options_size = sizeof(const char *),
    .add_nodes = add_nodes,
};
