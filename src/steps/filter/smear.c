// --smear
//
// Each pixel takes its value from a trail of samples that runs against the smear. A pixel's trail
// of 2n samples is its trail of n, followed by the trail of the pixel where that ends. So the work
// grows with the logarithm of the length.
#include "base/exact.h"
#include "steps/filter/displace.h"
#include "steps/steps.h"
#include "steps/tone/formula/formula.h"
#include "steps/tone/formula/whole_picture.h"

enum { SMEAR_MEAN, SMEAR_MIN, SMEAR_MAX };

#define LEVEL_SLOPE 1e-3 // Per picture width. On gentler ground, down= smears less far.

typedef struct {
  Length length;
  double angle, fade;
  const char *along, *down, *stop;
  int mode, weighting;
} Options;

typedef struct {
  int mode;
  int samples;
  double fade;        // Per sample.
  Term step[2];       // From a sample to the next, as in Trail.end.
  double step_pixels; // The longest that a step can be along an axis.
  Term open;          // 0 where the smear stops, and else 1.
} Smear;

typedef struct {
  int samples;
  Term value;  // Their sum, minimum or maximum.
  Term moment; // For a mean: the sum of each sample times its number.
  Term open;   // 0 if the trail has stopped.
  // The offset of the next sample. For a straight smear it is a number of pixels. For a curved one
  // it is an image as --displace takes it, on the scale of the trail's greatest length.
  Term end[2];
} Trail;

// ---- Trails ----

// Reads a term at the end of each pixel's trail.
static Term at_end(Graph *graph, const Smear *smear, const Trail *trail, Term term) {
  if (!term.node)
    return term;
  if (!trail->end[0].node)
    return (Term){shift_node(graph, term.node, trail->end[0].number, trail->end[1].number)};
  return (Term){displace_node(graph, term.node, smear->step_pixels * trail->samples,
                              place_image(graph, trail->end[0].node, trail->end[1].node),
                              INTERPOLATION_LINEAR)};
}

// Multiplies by `open`, unless nothing stops the smear.
static Term if_open(Graph *graph, Term open, Term term) {
  return open.node ? FORMULA_TERM(graph, "a * b", open, term) : term;
}

static Term join_extremes(Graph *graph, const Smear *smear, const Trail *first, Term further) {
  const double loss = smear->fade * first->samples;
  const bool is_max = smear->mode == SMEAR_MAX;
  if (loss > 0)
    further = FORMULA_TERM(graph, "a + b", further, {.number = is_max ? -loss : loss});
  const Term both = FORMULA_TERM(graph, is_max ? "max(a, b)" : "min(a, b)", first->value, further);
  return first->open.node ? FORMULA_TERM(graph, "mix(a, b, c)", first->value, both, first->open)
                          : both;
}

// Two curved trails must have the same number of samples.
static Trail join_trails(Graph *graph, const Smear *smear, Trail first, Trail second) {
  Trail both = {first.samples + second.samples};
  const bool is_curved = first.end[0].node;
  // The reads come together, so that they share a stage.
  const Term further = at_end(graph, smear, &first, second.value);
  const Term moment = at_end(graph, smear, &first, second.moment);
  Term open = at_end(graph, smear, &first, second.open), ends[2];
  for (int i = 0; i < 2; i++)
    ends[i] = at_end(graph, smear, &first, second.end[i]);
  if (open.node && is_curved) // Curved steps land between pixels, where a thin wall is faint.
    open = FORMULA_TERM(graph, "a > 0.75", open);
  both.open = if_open(graph, first.open, open);
  for (int i = 0; i < 2; i++)
    both.end[i] = is_curved ? FORMULA_TERM(graph, "0.5 * (a + b)", first.end[i], ends[i])
                            : (Term){.number = smear->step[i].number * both.samples};
  if (smear->mode != SMEAR_MEAN) {
    both.value = join_extremes(graph, smear, &first, further);
    return both;
  }
  both.value = FORMULA_TERM(graph, "a + b", first.value, if_open(graph, first.open, further));
  if (smear->fade > 0) {
    const Term added = FORMULA_TERM(graph, "a + b * c", moment, further, {.number = first.samples});
    both.moment = FORMULA_TERM(graph, "a + b", first.moment, if_open(graph, first.open, added));
  }
  return both;
}

// Returns the extreme of each pixel's trail, or its weighted sum.
static Term follow_trails(Graph *graph, const Smear *smear, Term values) {
  const Trail one = {1, values, .open = smear->open, .end = {smear->step[0], smear->step[1]}};
  Trail trail = one;
  for (int bit = 30 - __builtin_clz((unsigned)smear->samples); bit >= 0; bit--) {
    trail = join_trails(graph, smear, trail, trail);
    if (smear->samples >> bit & 1)
      trail = join_trails(graph, smear, one, trail);
  }
  return smear->mode == SMEAR_MEAN && smear->fade > 0
             ? FORMULA_TERM(graph, "a - b * c", trail.value, trail.moment, {.number = smear->fade})
             : trail.value;
}

static const Node *smear_channel(Graph *graph, const Node *input, const Filter *filter) {
  const Smear *smear = filter->context;
  const Term result = follow_trails(graph, smear, (Term){input});
  if (smear->mode != SMEAR_MEAN)
    return result.node;
  return FORMULA_NODE(graph, "a / b", result, follow_trails(graph, smear, (Term){.number = 1}));
}

// A hole neither starts a streak nor takes one.
static const Node *smear_extremes(Graph *graph, const Smear *smear, const Node *input) {
  if (input->lineage.holes == HOLES_NONE)
    return follow_trails(graph, smear, (Term){input}).node;
  const bool is_max = smear->mode == SMEAR_MAX;
  const Node *weakest = extreme_node(graph, input, !is_max);
  const Term streaks =
      follow_trails(graph, smear, FORMULA_TERM(graph, "a == a ? a : b", {input}, {weakest}));
  return FORMULA_NODE(graph, "a == a ? b : a", {input}, streaks);
}

// ---- Directions ----

// Steps by whole pixels along the nearer axis, so that a level or upright smear blurs nothing.
static void lay_straight(Smear *smear, double pixels, double degrees) {
  const Turn turn = exact_turn(degrees);
  const double longer = fmax(fabs(turn.cosine), fabs(turn.sine));
  smear->samples = 1 + (int)floor(pixels * longer + 0.5);
  smear->step[0].number = -turn.cosine / longer;
  smear->step[1].number = -turn.sine / longer;
}

// `backward` points against the smear, and is at most 1 along each axis.
static void lay_curved(Graph *graph, Smear *smear, double pixels, const Term backward[2]) {
  for (smear->samples = 1; smear->samples - 1 < pixels;)
    smear->samples *= 2;
  smear->step_pixels = pixels / fmax(smear->samples - 1, 1);
  for (int i = 0; i < 2; i++)
    smear->step[i] = FORMULA_TERM(graph, "0.5 + 0.5 * a", backward[i]);
}

static void find_uphill(Graph *graph, const Node *heights, Term uphill[2]) {
  for (int i = 0; i < 2; i++)
    uphill[i] =
        FORMULA_TERM(graph, "a == a && b == b ? a - b : 0", {shift_node(graph, heights, 1 - i, i)},
                     {shift_node(graph, heights, i - 1, -i)});
  const Term slope = FORMULA_TERM(graph, "max(hypot(a, b), c)", uphill[0], uphill[1],
                                  {.number = 2 * LEVEL_SLOPE / (double)graph->picture.size.width});
  for (int i = 0; i < 2; i++)
    uphill[i] = FORMULA_TERM(graph, "a / b", uphill[i], slope);
}

static bool lay_steps(Plan *plan, const Options *options, double pixels, Smear *smear,
                      Error *error) {
  Graph *graph = &plan->graph;
  if ((options->angle != 90) + !!options->along + !!options->down > 1)
    return refuse(error, "give only one of angle=, along= and down=");
  if (!options->along && !options->down) {
    lay_straight(smear, pixels, options->angle);
    return true;
  }
  Image guide;
  if (!plan_take_image(plan, options->along ? options->along : options->down, &guide, error))
    return false;
  Term backward[2];
  if (options->down)
    find_uphill(graph, luma_node(graph, guide), backward);
  point_green(graph, &guide, true);
  for (int i = 0; options->along && i < 2; i++)
    backward[i] =
        FORMULA_TERM(graph, "a == a ? 1 - 2 * clamp(a, 0, 1) : 0", {colour_node(guide, i)});
  lay_curved(graph, smear, pixels, backward);
  return true;
}

// ---- The step ----

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  Smear smear = {options->mode, .open = {.number = 1}};
  double pixels = 0;
  Image stop;
  if (!plan_pixels(plan, options->length, FARTHEST_DISPLACEMENT, &pixels, error) ||
      !lay_steps(plan, options, pixels < 1e-3 ? 0 : pixels, &smear, error) ||
      (options->stop && !plan_take_image(plan, options->stop, &stop, error)))
    return false;
  if (options->stop)
    smear.open = FORMULA_TERM(graph, "!(a >= 0.5)", {shape_node(graph, stop)});
  smear.fade = options->fade / smear.samples;
  if (smear.mode != SMEAR_MEAN && image->meaning.usage == USAGE_NORMAL)
    forget_values(image);
  const Filter filter = {smear_channel, &smear, options->weighting};
  if (smear.mode == SMEAR_MEAN) {
    filter_image(graph, image, filter);
  } else if (is_weighted(*image, options->weighting) && has_transparency(*image)) {
    // The streaks of a cut-out fade by their alpha, and keep their colour.
    const Node *alpha = smear_extremes(graph, &smear, image->nodes[3]);
    smear.fade = 0;
    filter_image(graph, image, filter);
    image->nodes[3] = alpha;
  } else {
    for (int i = 0; i < (has_transparency(*image) ? 4 : colour_channels(*image)); i++)
      image->nodes[i] = smear_extremes(graph, &smear, image->nodes[i]);
    image->tile_ids = NULL;
  }
  return true;
}

#define AT(field) offsetof(Options, field)

const Step step_smear = {
    .name = "smear",
    .role = STEP_FILTER,
    .summary = "Drag each pixel into a streak",
    .details = "Streaks run straight down, unless angle=, along= or down= says otherwise. With "
               "mode=max, bright pixels run over dark ones, as rust and water do. fade= takes that "
               "much from a streak's value by its end, or with mode=mean from its weight.",
    .example = "--shape circle size=0.2 --scatter 6 --smear 15% mode=max fade=1 -o drips.png",
    .main = {"length", &param_length, AT(length), 0, FARTHEST_DISPLACEMENT, .placeholder = "LENGTH",
             .help = "Of a streak, in pixels"},
    .keys =
        (const Param[]){
            {"angle", &param_real, AT(angle), -MAX_DEGREES, MAX_DEGREES, .fallback = "90",
             .placeholder = "DEGREES", .help = "0 is rightward, and 90 down"},
            {"along", &param_name, AT(along), .placeholder = "NAME",
             .help = "An image of vectors, as for --displace, or a normal map; shorter vectors "
                     "give shorter streaks"},
            {"down", &param_name, AT(down), .placeholder = "NAME",
             .help = "A height field, whose slopes the streaks run down"},
            {"mode", &param_choice, AT(mode), CHOICES("mean", "min", "max"), .fallback = "mean",
             .help = "How the streaks over a pixel are combined"},
            {"fade", &param_real, AT(fade), 0, 1, .fallback = "0", .placeholder = "SHARE",
             .help = "How much a streak weakens along its length"},
            {"stop", &param_name, AT(stop), .placeholder = "NAME",
             .help = "Streaks end where this image is at least 0.5"},
            WEIGHTING_KEY(AT(weighting)),
            {0},
        },
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
