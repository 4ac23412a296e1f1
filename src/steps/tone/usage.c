// --usage
#include "steps/steps.h"
#include "steps/tone/meaning.h"

typedef struct {
  int usage, green;
} Options;

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  if (!usage_check_keys((UsageKeys){options->usage + 1, options->green}, error) ||
      !declare_usage(image, options->usage, "--usage says so", plan->dry_run, error))
    return false;
  if (options->green)
    image->meaning.green_down = options->green == GREEN_DOWN;
  return true;
}

const Step step_usage = {
    .name = "usage",
    .role = STEP_FILTER,
    .summary = "Say what the current image holds",
    .details =
        "No value changes. The usage decides how the image is resampled, moved and written: "
        "data as it is, color as sRGB with alpha as coverage, linear as light, and normal as "
        "tangent-space vectors. To convert between color and linear, use linear() or srgb() in "
        "--math.",
    .example = "--math 'rgb(v, 0.5 * v, 0.2)' --usage color -o rust.dds",
    .main = {"usage", &param_choice, offsetof(Options, usage), CHOICES(USAGE_NAMES),
             .placeholder = "USAGE", .help = "What its channels are"},
    .keys =
        (const Param[]){
            {"y", &param_choice, offsetof(Options, green), CHOICES(GREEN_CHOICES),
             .fallback = "auto",
             .help = "Where the green of normals points; auto is up, unless the image knows"},
            {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
