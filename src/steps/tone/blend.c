// --blend
#include "steps/filter/average.h"
#include "steps/material/layers.h"
#include "steps/steps.h"
#include "steps/tone/formula/formula.h"
#include "steps/tone/meaning.h"

#include "device/cpu/glsl.h"

#include "tone/blend.glsl"

typedef struct {
  int mode, weighting;
  const char *with, *mask;
  double amount, offset, soft;
} Options;

enum {
  BLEND_DIFFERENCE = BLEND_MAX + 1,
  BLEND_DIVIDE,
  BLEND_SOFT_LIGHT,
  BLEND_OVER,
  BLEND_HEIGHT,
  BLEND_NORMAL
};

// The three modes after BLEND_MAX are computed by these formulas, and the kernel only mixes in the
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

// How strongly the other image counts: `amount`, times `weights` unless that is NULL.
typedef struct {
  double amount;
  const Node *weights;
} Strength;

static Term strength_term(Graph *graph, Strength strength) {
  if (!strength.weights || strength.amount == 1)
    return (Term){strength.weights, strength.amount};
  return FORMULA_TERM(graph, "a * b", {.number = strength.amount}, {strength.weights});
}

// Blends red, green and blue, in one of the modes up to BLEND_SOFT_LIGHT.
static void blend_colours(Graph *graph, int mode, Strength strength, Image *image, Image other) {
  static const Kernel kernel = {KERNEL_OF(blend), .kind = NODE_POINTWISE, .cost = 0.4};
  const Image current = *image;
  const Node *weights = strength.weights;
  const char *formula = mode > BLEND_MAX ? formulas[mode - BLEND_DIFFERENCE] : NULL;
  const Blend params = {formula ? BLEND_MIX : mode, (float)strength.amount,
                        .masked = weights != NULL};
  set_result_meaning(graph, mode, image, &other);
  image->units = result_units(mode, weights || strength.amount != 1, current.units, other.units);
  image->channels = (int)larger(current.channels, colour_channels(other));
  for (int i = 0; i < colour_channels(*image); i++) {
    const Node *a = colour_node(current, i), *b = colour_node(other, i);
    if (formula)
      b = FORMULA_NODE(graph, formula, {a}, {b});
    // Without a mask, the third input is read and ignored.
    const Node node = {&kernel, &params, .input_count = 3,
                       .inputs = {{a}, {b}, {weights ? weights : a, .steers = true}},
                       .bound =
                           blend_bound(params, a->bound, b->bound, weights ? weights->bound : 0)};
    image->nodes[i] = graph_add(graph, node);
  }
}

// Sets the result's alpha, and returns the other image's share of the result's colour. `above` is
// the other's opacity times its strength, and `hidden` the share of the current image that it
// replaces.
static Strength composite(Graph *graph, Term above, Term hidden, Image *image) {
  const Node *alpha =
      FORMULA_NODE(graph, "a + b * (1 - c)", above, {alpha_node(graph, *image)}, hidden);
  for (int i = 0; i < 3; i++)
    image->nodes[i] = colour_node(*image, i);
  image->nodes[3] = alpha;
  image->channels = 4;
  return (Strength){1, FORMULA_NODE(graph, "a / b", above, {alpha})};
}

// Porter and Duff's "over", with straight alpha. `strength` includes the other's alpha.
static Strength lay_over(Graph *graph, Strength strength, Image *image) {
  if (!has_transparency(*image) || image->meaning.independent_alpha)
    return strength;
  const Term above = strength_term(graph, strength);
  return composite(graph, above, above, image);
}

// For the modes mix and height. Opacity is one of the maps that mix mixes, while with height the
// lower material shows through the holes of the higher. `mask` may be NULL.
static void blend_materials(Graph *graph, const Options *options, const Node *mask, Image *image,
                            Image other) {
  Strength strength = {options->amount, mask};
  if (options->mode == BLEND_HEIGHT) {
    const Term higher =
        weigh_by_height(graph, image->material, other.material, options->offset, options->soft);
    strength.weights = mask ? FORMULA_NODE(graph, "a * b", higher, {mask}) : higher.node;
  }
  const Node *opacity = alpha_node(graph, other);
  if (opacity != alpha_node(graph, *image)) {
    const Term share = strength_term(graph, strength);
    const Term above = FORMULA_TERM(graph, "a * b", share, {opacity});
    strength = options->mode == BLEND_MIX ? composite(graph, above, share, image)
                                          : lay_over(graph, (Strength){1, above.node}, image);
  }
  blend_colours(graph, BLEND_MIX, strength, image, other);
  mix_maps(graph, image, other.material, strength_term(graph, strength), options->offset);
}

// Each of the two is a normal map, or a material whose normals are meant.
static bool blend_normals(Plan *plan, Strength strength, Image *image, Image other, Error *error) {
  Graph *graph = &plan->graph;
  Material material = image->material ? *image->material : (Material){0};
  Image *base = image->material ? &material.maps[MATERIAL_NORMAL] : image;
  const Image detail = other.material ? other.material->maps[MATERIAL_NORMAL] : other;
  if (base->meaning.usage != USAGE_NORMAL || detail.meaning.usage != USAGE_NORMAL)
    return plan->dry_run ||
           refuse(error,
                  "%s is no normal map or material; --normal-map makes one of a height, and "
                  "--usage normal declares one",
                  base->meaning.usage != USAGE_NORMAL ? "the current image" : "the image of with=");
  add_normal_detail(graph, base, detail, strength_term(graph, strength));
  material.has_own_normal = true;
  if (image->material)
    set_material(graph, image, &material);
  return true;
}

static bool check_keys(const Options *options, Image image, Image other, Error *error) {
  if (options->mode != BLEND_HEIGHT && (options->offset != 0 || options->soft != 0))
    return refuse(error, "offset= and soft= are keys of the mode height only");
  if (options->mode == BLEND_HEIGHT && !(image.material && other.material))
    return refuse(error, "it needs two materials, and %s is none; --material makes one",
                  image.material ? options->with : "the current image");
  return true;
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  Image other, mask = {0};
  if (!plan_take_image(plan, options->with, &other, error) ||
      (options->mask && !plan_take_image(plan, options->mask, &mask, error)) ||
      !check_keys(options, *image, other, error))
    return false;
  const Node *mask_node = options->mask ? luma_node(graph, mask) : NULL;
  const bool are_materials = image->material && other.material;
  if (are_materials && (options->mode == BLEND_MIX || options->mode == BLEND_HEIGHT)) {
    blend_materials(graph, options, mask_node, image, other);
    return true;
  }
  // To lay an image over another, its fourth channel is alpha whatever its usage.
  const bool lays_over = options->mode == BLEND_OVER && !other.meaning.independent_alpha;
  const Weighting weighting =
      lays_over && options->weighting == WEIGHTING_AUTO ? WEIGHTING_WEIGHTED : options->weighting;
  Strength strength = {options->amount, find_weights(graph, other, mask_node, weighting)};
  if (options->mode == BLEND_NORMAL)
    return blend_normals(plan, strength, image, other, error);
  if (options->mode != BLEND_OVER) {
    blend_colours(graph, options->mode, strength, image, other);
    return true;
  }
  strength = lay_over(graph, strength, image);
  convert_light(graph, &other, image->meaning.usage);
  blend_colours(graph, BLEND_MIX, strength, image, other);
  if (are_materials)
    mix_maps(graph, image, other.material, strength_term(graph, strength), 0);
  return true;
}

const Step step_blend = {
    .name = "blend",
    .role = STEP_FILTER,
    .summary = "Combine with a named image",
    .details =
        "The result is a + amount x mask x (mode(a, b) - a), where a is the current image and "
        "b the other. Nothing is clamped, and dividing by 0 gives 0. The current image's alpha is "
        "kept, and the other's scales the mask. over lays the other on top, and adds its alpha. "
        "height takes the material that stands higher, by height x relief. Those two and mix blend "
        "all the maps of two materials, with their opacity. normal lays the other's normals on "
        "these, as detail.",
    .example =
        "--noise cellular --as cells --noise --blend multiply with=cells amount=0.6 -o mixed.png",
    .main = {"mode", &param_choice, offsetof(Options, mode),
             CHOICES("mix", "add", "subtract", "multiply", "screen", "overlay", "min", "max",
                     "difference", "divide", "soft-light", "over", "height", "normal"),
             .placeholder = "MODE", .help = "How the two combine"},
    .keys =
        (const Param[]){
            {"with", &param_name, offsetof(Options, with), .placeholder = "NAME",
             .help = "The other image", .required = true},
            {"amount", &param_real, offsetof(Options, amount), -1000, 1000, .fallback = "1",
             .placeholder = "A", .help = "The strength"},
            {"mask", &param_name, offsetof(Options, mask), .placeholder = "NAME",
             .help = "An image that scales the strength"},
            {"offset", &param_widths, offsetof(Options, offset), -1000, 1000, .fallback = "0",
             .placeholder = "HEIGHT", .help = "For height: how far the other material is raised"},
            {"soft", &param_widths, offsetof(Options, soft), 0, 1000, .fallback = "0",
             .placeholder = "HEIGHT",
             .help = "For height: the difference of heights over which one gives way to the other"},
            WEIGHTING_KEY(offsetof(Options, weighting)),
            {0},
        },
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
