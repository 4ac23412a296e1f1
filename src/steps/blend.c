// --blend
#include "steps/steps.h"

#include "cpu/glsl.h"

#include "blend.glsl"

typedef struct {
  int mode;
  const char *with, *mask;
  double amount;
} Options;

static double blend_bound(const Options *options, double a, double b, double mask) {
  const bool product = options->mode >= BLEND_MULTIPLY && options->mode <= BLEND_OVERLAY;
  const double combined = product ? 1 + 2 * (1 + a) * (1 + b) : a + b;
  return (a + combined) * (1 + fabs(options->amount)) * (1 + mask);
}

static bool plan(Graph *graph, const void *step_options, Image *image, Error *error) {
  static const Kernel kernel = {FORMULA_KERNEL(blend, Blend)};
  const Options *options = step_options;
  const Image current = *image;
  Image other, mask = grey_image(current.planes[0]); // Read, and ignored, when there is none.
  if (!take_image(graph, options->with, &other, error) ||
      (options->mask && !take_image(graph, options->mask, &mask, error)))
    return false;
  const int weights = luma_plane(graph, mask);
  const Blend blend = {options->mode, (float)options->amount, .masked = options->mask != NULL};
  const Blend *params = graph_keep(graph, &blend, sizeof blend);
  image->channels = (int)larger(current.channels, colour_channels(other));
  for (int i = 0; i < colour_channels(*image); i++) {
    const int a = colour_plane(current, i), b = colour_plane(other, i);
    const double bound = blend_bound(options, graph_bound(graph, a), graph_bound(graph, b),
                                     blend.masked ? graph_bound(graph, weights) : 0);
    image->planes[i] = graph_add(graph, (Pass){.kernel = &kernel,
                                               .params = params,
                                               .input_count = 3,
                                               .inputs = {{a}, {b}, {weights}},
                                               .bound = bound});
  }
  return true;
}

const Step step_blend = {
    .name = "blend",
    .role = STEP_FILTER,
    .summary = "Combine with a named image",
    .details =
        "The result is a + amount x mask x (mode(a, b) - a), where a is the current image and "
        "b the other. Nothing is clamped. The current image's alpha is kept, and the other's "
        "is not used; to composite by it, make it the mask with --channel a.",
    .example =
        "--noise cellular --as cells --noise --blend multiply with=cells amount=0.6 -o mixed.png",
    .main = {"mode", &param_choice, offsetof(Options, mode),
             CHOICES("mix", "add", "subtract", "multiply", "screen", "overlay", "min", "max"),
             .placeholder = "MODE", .help = "How the two combine"},
    .keys =
        (const Param[]){
            {"with", &param_name, offsetof(Options, with), .placeholder = "NAME",
             .help = "The other image", .required = true},
            {"amount", &param_real, offsetof(Options, amount), -1000, 1000, .fallback = "1",
             .placeholder = "A", .help = "The strength"},
            {"mask", &param_name, offsetof(Options, mask), .placeholder = "NAME",
             .help = "An image that scales the strength"},
            {0},
        },
    .options_size = sizeof(Options),
    .plan = plan,
};
