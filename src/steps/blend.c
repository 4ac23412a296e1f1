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

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  static const Operation operation = {FORMULA_OPERATION(blend, Blend), .kind = NODE_POINTWISE,
                                      .cost = 0.4};
  const Options *options = step_options;
  const Image current = *image;
  Image other, mask = {0};
  if (!plan_take_image(plan, options->with, &other, error))
    return false;
  if (options->mask && !plan_take_image(plan, options->mask, &mask, error))
    return false;
  const Node *weights = options->mask ? luma_node(&plan->graph, mask) : NULL;
  const Blend params = {options->mode, (float)options->amount, .masked = weights != NULL};
  image->file = (FileTraits){.is_deep = current.file.is_deep};
  image->channels = (int)larger(current.channels, colour_channels(other));
  for (int i = 0; i < colour_channels(*image); i++) {
    const Node *a = colour_node(current, i), *b = colour_node(other, i);
    // Without a mask, the third input is read and ignored.
    const Node node = {
        &operation, &params, .input_count = 3, .inputs = {{a}, {b}, {weights ? weights : a}},
        .bound = blend_bound(options, a->bound, b->bound, weights ? weights->bound : 0)};
    image->nodes[i] = graph_add(&plan->graph, node);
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
    .add_nodes = add_nodes,
};
