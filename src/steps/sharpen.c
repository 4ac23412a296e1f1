// --sharpen: an unsharp mask.
#include "steps/blur.h"
#include "steps/steps.h"

#include "cpu/glsl.h"

#include "sharpen.glsl"

typedef struct {
  double amount;
  Length sigma;
} Options;

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  static const Operation operation = {FORMULA_OPERATION(sharpen, Sharpen), .kind = NODE_POINTWISE,
                                      .cost = 0.1};
  const Options *options = step_options;
  double sigma = 0;
  if (!plan_pixels(plan, options->sigma, MAX_SIGMA, &sigma, error))
    return false;
  const Sharpen params = {(float)options->amount};
  for (int i = 0; i < image->channels; i++) {
    const Node *sharp = image->nodes[i], *blurred = add_blur(&plan->graph, sharp, sigma);
    const Node node = {&operation, &params, .input_count = 2, .inputs = {{sharp}, {blurred}},
                       .bound = sharp->bound * (1 + 2 * fabs(options->amount))};
    image->nodes[i] = graph_add(&plan->graph, node);
  }
  return true;
}

const Step step_sharpen = {
    .name = "sharpen",
    .role = STEP_FILTER,
    .summary = "image + AMOUNT x (image - blurred)",
    .details = "The result is not clamped.",
    .example = "--sharpen 2 sigma=3 -o crisp.png",
    .main = {"amount", &param_real, offsetof(Options, amount), -1000, 1000, .placeholder = "AMOUNT",
             .help = "How much detail to add"},
    .keys = (const Param[]){{"sigma", &param_length, offsetof(Options, sigma), 0, MAX_SIGMA,
                             .fallback = "1", .placeholder = "PIXELS",
                             .help = "The size of that detail"},
                            {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
