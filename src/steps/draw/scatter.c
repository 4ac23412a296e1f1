// --scatter
#include "base/exact.h"
#include "steps/filter/alpha.h"
#include "steps/filter/average.h"
#include "steps/filter/edges.h"
#include "steps/filter/gather.h"
#include "steps/steps.h"
#include "steps/tone/formula/formula.h"

#include "device/cpu/glsl.h"

#include "draw/lib/stamps.glsl"
#include "draw/stamp_cover.glsl"

enum { MOST_CELLS = 4096, LARGEST_SIZE = 16 };

// The most stamps that a shader may visit per pixel. llvmpipe ends loops after 65,535 iterations.
#define MAX_VISITS 50000.0

typedef struct {
  Size grid;
  double jitter;
  Range size, rotate, value;
  const char *mask;
  int mode; // PILE_MAX, PILE_ADD or PILE_OVER.
  int weighting;
  int64_t layer;
} Options;

// ---- The grid ----

static double largest_of(Range range) {
  return fmax(fabs(range.from), fabs(range.to));
}

static StampAxis lay_axis(const Options *options, int64_t cells, int64_t pixels,
                          double other_cell) {
  const double cell = (double)pixels / (double)cells, size = largest_of(options->size);
  const double half = size * cell / 2 + 0.5, other_half = size * other_cell / 2 + 0.5;
  // A rotated stamp reaches no further than it does at its largest angle, nor further than half its
  // diagonal.
  const double degrees = largest_of(options->rotate);
  const double turned = half + other_half * (degrees < 90 ? exact_turn(degrees).sine : 1);
  const double touch = fmin(turned, sqrt(half * half + other_half * other_half));
  const double reach = (options->jitter * cell / 2 + touch) * 1.002 + 1e-6 * (double)pixels;
  return (StampAxis){.cells = (int)cells,
                     .pixels = (int)pixels,
                     .level_pixels = (int)clamp((int64_t)ceil(2 * size * cell - 1e-6), 1, pixels),
                     .bias = (int)round_up((int64_t)fmin(reach / cell + 2, MAX_VISITS), cells),
                     .cell = (float)cell,
                     .per_cell = (float)(1 / cell),
                     .reach = (float)reach};
}

static Stamps lay_stamps(const Picture *picture, const Options *options, Random random) {
  const Size size = picture->size, grid = options->grid;
  const double radians = M_PI / 180;
  return (Stamps){
      .wraps = picture->seamless,
      .is_masked = options->mask != NULL,
      .x = lay_axis(options, grid.width, size.width, (double)size.height / (double)grid.height),
      .y = lay_axis(options, grid.height, size.height, (double)size.width / (double)grid.width),
      .size = (float)options->size.from,
      .size_range = (float)(options->size.to - options->size.from),
      .angle = (float)(options->rotate.from * radians),
      .angle_range = (float)((options->rotate.to - options->rotate.from) * radians),
      .factor = (float)options->value.from,
      .factor_range = (float)(options->value.to - options->value.from),
      .jitter = (float)options->jitter,
      .key = (uint)random_bits(&random),
      .is_over = options->mode == PILE_OVER};
}

// Estimates how many stamps can overlap at one pixel.
static double layers_of(const Stamps *stamps, const Options *options) {
  const double size = largest_of(options->size);
  return (size + stamps->x.per_cell + 1) * (size + stamps->y.per_cell + 1);
}

static double cells_in_reach(const Stamps *stamps) {
  return (2.0 * stamps->x.reach * stamps->x.per_cell + 2) *
         (2.0 * stamps->y.reach * stamps->y.per_cell + 2);
}

static bool check_overlap(const Stamps *stamps, const Options *options, Error *error) {
  const double rounds = options->mode == PILE_OVER ? layers_of(stamps, options) + 3 : 3;
  if (cells_in_reach(stamps) * rounds <= MAX_VISITS)
    return true;
  return refuse(
      error,
      "%.0f cells are within reach of each pixel, and the limit here is %.0f; lower size= "
      "or the count, or make the cells larger or more nearly square",
      cells_in_reach(stamps), MAX_VISITS / rounds);
}

// ---- Nodes ----

typedef struct {
  Stamps stamps;
  double layers;
  const Node *alpha, *mask; // Either may be NULL.
} Scattering;

static const Node *pile_node(Graph *graph, const Scattering *setup, const Node *stamp, int pile) {
  static const Kernel kernel = {KERNEL_OF(scatter), .kind = NODE_GATHER, .place = gather_place};
  Stamps stamps = setup->stamps;
  stamps.pile = pile;
  const Size size = {stamps.x.level_pixels, stamps.y.level_pixels};
  const double factor = fabsf(stamps.factor) + fabsf(stamps.factor_range) + 1;
  Line defines = {0};
  line_add(&defines, "#define PILE %d\n", pile);
  Node node = {&kernel,
               &stamps,
               defines.text,
               .cost = 1 + setup->layers,
               .bound =
                   pile >= PILE_ID ? 1 : fmax(stamp->bound, 1) * factor * cells_in_reach(&stamps),
               .lineage = {{EDGES_CONTINUE, EDGES_CONTINUE}}};
  // The kernel has a fixed list of inputs, so unused ones are filled with the stamp itself.
  gather_add_levels(graph, &node, stamp, size, STAMP_LEVELS);
  gather_add_levels(graph, &node, pile == PILE_OVER ? setup->alpha : stamp, size, STAMP_LEVELS);
  add_steering_input(&node, setup->mask ? setup->mask : node.inputs[0].node);
  for (int i = 0; pile >= PILE_ID && i < node.input_count; i++)
    node.inputs[i].steers = true; // The stamp's values only decide which one is on top.
  return graph_add(graph, node);
}

// Scatters the two slope channels of a normal map's stamp, and rotates them by each stamp's angle.
static void pile_slopes(Graph *graph, Scattering setup, Image *slopes, int pile) {
  static const int times[] = {TIMES_COSINE, TIMES_SINE, TIMES_SINE, TIMES_COSINE};
  Term parts[4];
  for (int i = 0; i < 4; i++) {
    setup.stamps.times = times[i];
    parts[i] = (Term){pile_node(graph, &setup, slopes->nodes[i % 2], pile)};
  }
  slopes->nodes[0] = formula_term(graph, "a - b", parts).node;
  slopes->nodes[1] = formula_term(graph, "c + d", parts).node;
}

// Estimates an alpha for a stamp that has none. A normal map, which holds slopes here, is opaque
// where it is not flat. The threshold is there because an 8-bit map is never exactly flat.
static const Node *estimate_alpha(Graph *graph, Image stamp) {
  static const Kernel kernel = {KERNEL_OF(stamp_cover), .kind = NODE_LOCAL, .cost = 1.5};
  if (stamp.meaning.usage == USAGE_NORMAL)
    return FORMULA_NODE(graph, "hypot(a, b) > 0.02", {stamp.nodes[0]}, {stamp.nodes[1]});
  return add_filter_node(
      graph, (Node){&kernel, &(StampCover){0}, .input_count = 1,
                    .inputs = {{luma_node(graph, stamp), .reach_x = 1, .reach_y = 1}}, .bound = 1});
}

static const Node *pile_alpha(Graph *graph, Scattering setup, int pile) {
  setup.stamps.factor = 1;
  setup.stamps.factor_range = 0;
  return FORMULA_NODE(graph, "min(a, 1)", {pile_node(graph, &setup, setup.alpha, pile)});
}

// Unlike the filters, --scatter treats a fourth channel as alpha even in a data image, because
// nothing else gives such a stamp an outline.
static bool has_alpha(Image stamp, Weighting weighting) {
  return stamp.channels == 4 && (weighting == WEIGHTING_AUTO ? !stamp.meaning.independent_alpha
                                                             : weighting == WEIGHTING_WEIGHTED);
}

static void pile_image(Graph *graph, Scattering setup, const Options *options, Image *image) {
  const bool uses_alpha = has_alpha(*image, options->weighting),
             is_normal = image->meaning.usage == USAGE_NORMAL;
  const int pile = options->mode;
  normals_to_slopes(graph, image);
  setup.alpha = uses_alpha ? image->nodes[3] : estimate_alpha(graph, *image);
  if (uses_alpha)
    premultiply(graph, image);
  const Node *height = setup.stamps.is_over || is_normal ? setup.alpha : luma_node(graph, *image);
  if (is_normal)
    pile_slopes(graph, setup, image, pile);
  for (int i = is_normal ? 3 : 0; i < image->channels; i++)
    image->nodes[i] = i == 3 && uses_alpha ? pile_alpha(graph, setup, pile)
                                           : pile_node(graph, &setup, image->nodes[i], pile);
  if (uses_alpha)
    unpremultiply(graph, image);
  slopes_to_normals(graph, image);
  image->tile_ids = NULL;
  image->fields = NULL;
  const Node *across = pile_node(graph, &setup, height, PILE_U);
  const Node *down = pile_node(graph, &setup, height, PILE_V);
  add_tile_fields(graph, image, pile_node(graph, &setup, height, PILE_ID), across, down);
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  Options options = *(const Options *)step_options;
  Graph *graph = &plan->graph;
  Image mask;
  if (!gather_check_size(&graph->picture, error) ||
      (options.mask && !plan_take_image(plan, options.mask, &mask, error)))
    return false;
  if (image->meaning.usage == USAGE_NORMAL && options.mode == PILE_MAX)
    options.mode = PILE_OVER; // Normals do not say which stamp is the highest.
  Scattering setup = {lay_stamps(&graph->picture, &options, plan_random(plan, options.layer)),
                      .mask = options.mask ? luma_node(graph, mask) : NULL};
  setup.layers = layers_of(&setup.stamps, &options);
  if (!plan->size_unknown && !check_overlap(&setup.stamps, &options, error))
    return false;
  pile_image(graph, setup, &options, image);
  return true;
}

#define AT(field) offsetof(Options, field)

const Step step_scatter = {
    .name = "scatter",
    .role = STEP_FILTER,
    .summary = "Stamp the image once in each cell of a grid",
    .details =
        "The whole picture is the stamp, and at size 1 it fills a cell. Stamps go on across "
        "the wrap. A..B is a random value for each. With mode=over they lie in random order, "
        "and one without alpha is solid wherever it is not black. Normals turn with their stamps. "
        "The fields .id, a random 0..1, and .uv are those of the stamp on top, and 0 where there "
        "is none.",
    .example = "--shape circle soft=1 --scatter 12 size=1..2.5 value=0.4..1 -o stones.png",
    .main = {"grid", &param_grid, AT(grid), .max = MOST_CELLS, .placeholder = "CxR",
             .help = "Cells across and down"},
    .keys =
        (const Param[]){
            {"jitter", &param_real, AT(jitter), 0, 1, .fallback = "1", .placeholder = "J",
             .help = "How much of its cell a stamp's centre may stray over"},
            {"size", &param_range, AT(size), 0, LARGEST_SIZE, .fallback = "1",
             .placeholder = "A..B", .help = "In cells"},
            {"rotate", &param_range, AT(rotate), -MAX_DEGREES, MAX_DEGREES, .fallback = "0",
             .placeholder = "A..B", .help = "Degrees clockwise"},
            {"value", &param_range, AT(value), -1000, 1000, .fallback = "1", .placeholder = "A..B",
             .help = "A factor for its values, but not for alpha"},
            {"mask", &param_name, AT(mask), .placeholder = "NAME",
             .help = "An image that gives the chance of a stamp, under its centre"},
            {"mode", &param_choice, AT(mode), CHOICES("max", "add", "over"), .fallback = "max",
             .help = "Where stamps meet: the brightest, their sum, or one over the other"},
            {"alpha", &param_choice, AT(weighting), CHOICES("auto", "independent", "weighted"),
             .fallback = "auto",
             .help = "Whether a fourth channel says where the stamp is; auto, unless its input has "
                     "alpha=independent"},
            LAYER_KEY(AT(layer)),
            {0},
        },
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
