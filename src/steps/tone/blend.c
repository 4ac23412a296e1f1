// --blend
#include "steps/filter/average.h"
#include "steps/steps.h"
#include "steps/tone/formula/formula.h"

#include "device/cpu/glsl.h"

#include "tone/blend.glsl"

typedef struct {
  int mode, weighting;
  const char *with, *mask;
  double amount;
} Options;

enum { BLEND_DIFFERENCE = BLEND_MAX + 1 };

// The modes after BLEND_MAX are computed by these formulas, and the kernel only mixes in the
// result. Soft light follows the W3C's Compositing and Blending.
static const char *const formulas[] = {"abs(a - b)", "a / b",
                                       ("a + (2 * b - 1) * (b <= 0.5 ? a - a * a : (a <= 0.25 ? "
                                        "((16 * a - 12) * a + 4) * a : sqrt(a)) - a)")};

static double blend_bound(Blend blend, double a, double b, double mask) {
  const bool product = blend.mode >= BLEND_MULTIPLY && blend.mode <= BLEND_OVERLAY;
  const double combined = product ? 1 + 2 * (1 + a) * (1 + b) : a + b;
  return (a + combined) * (1 + fabsf(blend.amount)) * (1 + mask);
}

// Sets the result's usage. Normals stay normals only when mixed with other normals. Blending data
// with colour or light gives that colour or light.
static void set_result_meaning(Graph *graph, int mode, Image *image, Image *other) {
  const Meaning own = image->meaning;
  const bool has_normals = own.usage == USAGE_NORMAL || other->meaning.usage == USAGE_NORMAL;
  forget_values(image);
  if (has_normals && mode == BLEND_MIX && own.usage == other->meaning.usage) {
    point_green(graph, other, own.green_down);
    image->meaning = own;
  } else if (has_normals) {
    image->meaning = (Meaning){USAGE_DATA, .independent_alpha = own.independent_alpha};
  } else if (own.usage == USAGE_DATA && usage_is_light(other->meaning.usage)) {
    image->meaning = other->meaning;
    image->meaning.independent_alpha = own.independent_alpha;
  }
}

// The units follow the rules of --math: sums, differences and limits keep them, and products do
// not. A blend below full strength also keeps the current image's units, as mix() does.
static Units result_units(int mode, bool is_partial, Units current, Units other) {
  const bool keeps_both = mode == BLEND_ADD || mode == BLEND_SUBTRACT || mode == BLEND_MIN ||
                          mode == BLEND_MAX || mode == BLEND_DIFFERENCE;
  return (Units)larger(keeps_both || is_partial ? current : UNITS_NOMINAL,
                       keeps_both || mode == BLEND_MIX ? other : UNITS_NOMINAL);
}

// Combines the mask with the other image's alpha. If the mask is derived from that alpha, min
// avoids applying the alpha twice. `mask` and the result may be NULL.
static const Node *find_weights(Graph *graph, Image other, const Node *mask, Weighting weighting) {
  if (!is_weighted(other, weighting) || !has_transparency(other))
    return mask;
  const Node *alpha = other.nodes[3];
  if (!mask)
    return alpha;
  const char *formula = graph_depends_on(graph, mask, alpha) ? "min(a, b)" : "a * b";
  return FORMULA_NODE(graph, formula, {mask}, {alpha});
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  static const Kernel kernel = {KERNEL_OF(blend), .kind = NODE_POINTWISE, .cost = 0.4};
  const Options *options = step_options;
  const Image current = *image;
  Image other, mask = {0};
  if (!plan_take_image(plan, options->with, &other, error))
    return false;
  if (options->mask && !plan_take_image(plan, options->mask, &mask, error))
    return false;
  const Node *weights =
      find_weights(&plan->graph, other, options->mask ? luma_node(&plan->graph, mask) : NULL,
                   options->weighting);
  const char *formula =
      options->mode > BLEND_MAX ? formulas[options->mode - BLEND_DIFFERENCE] : NULL;
  const Blend params = {formula ? BLEND_MIX : options->mode, (float)options->amount,
                        .masked = weights != NULL};
  set_result_meaning(&plan->graph, options->mode, image, &other);
  image->units =
      result_units(options->mode, weights || options->amount != 1, current.units, other.units);
  image->channels = (int)larger(current.channels, colour_channels(other));
  for (int i = 0; i < colour_channels(*image); i++) {
    const Node *a = colour_node(current, i), *b = colour_node(other, i);
    if (formula)
      b = FORMULA_NODE(&plan->graph, formula, {a}, {b});
    // Without a mask, the third input is read and ignored.
    const Node node = {&kernel, &params, .input_count = 3,
                       .inputs = {{a}, {b}, {weights ? weights : a, .steers = true}},
                       .bound =
                           blend_bound(params, a->bound, b->bound, weights ? weights->bound : 0)};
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
        "b the other. Nothing is clamped, and dividing by 0 gives 0. The current image's alpha is "
        "kept, and the other's scales the mask.",
    .example =
        "--noise cellular --as cells --noise --blend multiply with=cells amount=0.6 -o mixed.png",
    .main = {"mode", &param_choice, offsetof(Options, mode),
             CHOICES("mix", "add", "subtract", "multiply", "screen", "overlay", "min", "max",
                     "difference", "divide", "soft-light"),
             .placeholder = "MODE", .help = "How the two combine"},
    .keys =
        (const Param[]){
            {"with", &param_name, offsetof(Options, with), .placeholder = "NAME",
             .help = "The other image", .required = true},
            {"amount", &param_real, offsetof(Options, amount), -1000, 1000, .fallback = "1",
             .placeholder = "A", .help = "The strength"},
            {"mask", &param_name, offsetof(Options, mask), .placeholder = "NAME",
             .help = "An image that scales the strength"},
            WEIGHTING_KEY(offsetof(Options, weighting)),
            {0},
        },
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
