// --sharpen: an unsharp mask.
#include "steps/blur.h"
#include "steps/steps.h"

#include "cpu/glsl.h"

#include "sharpen.glsl"

typedef struct {
  double amount, sigma;
} Options;

static bool plan(Graph *graph, const void *step_options, Image *image, Error *error) {
  (void)error;
  static const Kernel kernel = {FORMULA_KERNEL(sharpen, Sharpen)};
  const Options *options = step_options;
  const Sharpen *params = graph_keep(graph, &(Sharpen){(float)options->amount}, sizeof(Sharpen));
  for (int *plane = image->planes; plane < image->planes + image->channels; plane++)
    *plane = graph_add(
        graph, (Pass){.kernel = &kernel,
                      .params = params,
                      .input_count = 2,
                      .inputs = {{*plane}, {add_blur(graph, *plane, options->sigma)}},
                      .bound = graph_bound(graph, *plane) * (1 + 2 * fabs(options->amount))});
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
    .keys = (const Param[]){{"sigma", &param_real, offsetof(Options, sigma), 0, MAX_SIGMA,
                             .fallback = "1", .placeholder = "PIXELS",
                             .help = "The size of that detail"},
                            {0}},
    .options_size = sizeof(Options),
    .plan = plan,
};
