// --sharpen: an unsharp mask.
#include "steps/filter/blur.h"
#include "steps/steps.h"
#include "steps/tone/formula/formula.h"

#include "device/cpu/glsl.h"

#include "filter/sharpen.glsl"

typedef struct {
  double amount;
  Length sigma;
  int weighting;
} Options;

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  static const Kernel kernel = {KERNEL_OF(sharpen), .kind = NODE_POINTWISE, .cost = 0.1};
  const Options *options = step_options;
  double sigma = 0;
  if (!plan_pixels(plan, options->sigma, MAX_SIGMA, &sigma, error))
    return false;
  const Sharpen params = {(float)options->amount};
  Graph *graph = &plan->graph;
  Image blurred = *image;
  blur_image(graph, &blurred, (const double[]){sigma, sigma}, options->weighting);
  const bool uses_alpha = is_weighted(*image, options->weighting) && has_transparency(*image);
  const Term alpha = {image->nodes[3]};
  for (int i = 0; i < (has_transparency(*image) ? 4 : colour_channels(*image)); i++) {
    const Node *sharp = image->nodes[i];
    if (uses_alpha && i < 3) // A negative amount may reveal a pixel that had no colour of its own.
      sharp = FORMULA_NODE(graph, "a > 0 ? b : c", alpha, {sharp}, {blurred.nodes[i]});
    const Node node = {&kernel, &params, .input_count = 2, .inputs = {{sharp}, {blurred.nodes[i]}},
                       .bound = sharp->bound * (1 + 2 * fabs(options->amount))};
    image->nodes[i] = graph_add(graph, node);
  }
  if (uses_alpha)
    image->nodes[3] = FORMULA_NODE(graph, "clamp(a, 0, 1)", {image->nodes[3]});
  image->tile_ids = NULL;
  return true;
}

const Step step_sharpen = {
    .name = "sharpen",
    .role = STEP_FILTER,
    .summary = "image + AMOUNT x (image - blurred)",
    .details = "The result is not clamped, apart from an alpha that weights the colour.",
    .example = "--sharpen 2 sigma=3 -o crisp.png",
    .main = {"amount", &param_real, offsetof(Options, amount), -1000, 1000, .placeholder = "AMOUNT",
             .help = "How much detail to add"},
    .keys = (const Param[]){{"sigma", &param_length, offsetof(Options, sigma), 0, MAX_SIGMA,
                             .fallback = "1", .placeholder = "PIXELS",
                             .help = "The size of that detail"},
                            WEIGHTING_KEY(offsetof(Options, weighting)),
                            {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
