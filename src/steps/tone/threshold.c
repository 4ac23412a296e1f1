// --threshold
#include "steps/steps.h"
#include "steps/tone/levels.h"

#include "device/cpu/glsl.h"

#include "tone/threshold.glsl"

static bool add_nodes(Plan *plan, const void *options, Image *image, Error *error) {
  static const Kernel kernel = {KERNEL_OF(threshold), .kind = NODE_POINTWISE, .cost = 0.05,
                                .makes_new_values = true};
  const Threshold params = {.level = (float)*(const double *)options};
  if (!check_level(*image, params.level, error))
    return false;
  map_colours(&plan->graph, image, (Node){&kernel, &params});
  return true;
}

const Step step_threshold = {
    .name = "threshold",
    .role = STEP_FILTER,
    .summary = "1 where v is at least T, else 0",
    .details = "Each colour channel goes by itself, and alpha is left alone.",
    .example = "--threshold 0.55 -o islands.png",
    .main = {"level", &param_real, 0, -MAX_VALUE, MAX_VALUE, .placeholder = "T",
             .help = "The least value that becomes white"},
    .options_size = sizeof(double),
    .add_nodes = add_nodes,
};
