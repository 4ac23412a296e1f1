// --scatter
#include "base/exact.h"
#include "plan/material.h"
#include "steps/draw/pile.h"
#include "steps/filter/alpha.h"
#include "steps/filter/average.h"
#include "steps/filter/edges.h"
#include "steps/filter/gather.h"
#include "steps/steps.h"
#include "steps/tone/formula/formula.h"

#include "device/cpu/glsl.h"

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

// Leaves out the mip levels that are too coarse for even the smallest stamp.
static int count_levels(const Stamps *stamps, const Options *options) {
  const float half_size = 0.499f * (float)fmin(options->size.from, options->size.to);
  int levels = 1;
  while (levels < MOST_LEVELS && has_detail(stamps->x, levels, half_size * stamps->x.cell) &&
         has_detail(stamps->y, levels, half_size * stamps->y.cell))
    levels++;
  return levels;
}

static Stamps lay_stamps(const Picture *picture, const Options *options, Random random) {
  const Size size = picture->size, grid = options->grid;
  const double radians = M_PI / 180;
  Stamps stamps = {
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
  stamps.levels = count_levels(&stamps, options);
  return stamps;
}

// Estimates how many stamps can overlap at one pixel.
static double layers_of(const Stamps *stamps, const Options *options) {
  const double size = largest_of(options->size);
  return (size + stamps->x.per_cell + 1) * (size + stamps->y.per_cell + 1);
}

static bool check_overlap(const Stamps *stamps, const Options *options, Error *error) {
  const double rounds = options->mode == PILE_OVER ? layers_of(stamps, options) + 3 : 3;
  if (cells_in_reach(stamps, 1) * rounds <= MAX_VISITS)
    return true;
  return refuse(
      error,
      "%.0f cells are within reach of each pixel, and the limit here is %.0f; lower size= "
      "or the count, or make the cells larger or more nearly square",
      cells_in_reach(stamps, 1), MAX_VISITS / rounds);
}

// ---- Nodes ----

// Scatters the two slope channels of a normal map's stamp, and rotates them by each stamp's angle.
static void pile_slopes(Graph *graph, const Scattering *setup, const StampImage slopes[2], int kind,
                        Image *image) {
  static const int times[] = {TIMES_COSINE, TIMES_SINE, TIMES_SINE, TIMES_COSINE};
  Term parts[4];
  for (int i = 0; i < 4; i++)
    parts[i] = (Term){pile_node(graph, setup, kind, &slopes[i % 2], times[i])};
  image->nodes[0] = formula_term(graph, "a - b", parts).node;
  image->nodes[1] = formula_term(graph, "c + d", parts).node;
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

// Unlike the filters, --scatter treats a fourth channel as alpha even in a data image, because
// nothing else gives such a stamp an outline.
static bool has_alpha(Image stamp, Weighting weighting) {
  return stamp.channels == 4 && (weighting == WEIGHTING_AUTO ? !stamp.meaning.independent_alpha
                                                             : weighting == WEIGHTING_WEIGHTED);
}

// Lays one map of a material's stamps over the map's default value. `cover` is the share of each
// pixel that the stamps cover. Where that is the albedo's alpha, only the relief fades with it.
static void pile_map(Graph *graph, const Scattering *setup, const Node *alpha, Term cover,
                     bool is_cut_out, MaterialMap kind, Image *map) {
  const bool is_normal = kind == MATERIAL_NORMAL;
  normals_to_slopes(graph, map);
  StampImage images[MAX_CHANNELS] = {0};
  for (int i = 0; i < (is_normal ? 2 : map->channels); i++)
    images[i] = stamp_image(graph, &setup->stamps, weigh_node(graph, map->nodes[i], alpha), true);
  if (is_normal)
    pile_slopes(graph, setup, images, PILE_OVER, map);
  const char *formula =
      is_cut_out && kind != MATERIAL_HEIGHT ? "b > 0.001 ? a / b : c" : "a + (1 - b) * c";
  for (int i = 0; !is_normal && i < map->channels; i++)
    map->nodes[i] =
        FORMULA_NODE(graph, formula, {pile_node(graph, setup, PILE_OVER, &images[i], TIMES_ONE)},
                     cover, {.number = material_default(kind)});
  slopes_to_normals(graph, map);
}

static void pile_material(Graph *graph, Scattering setup, const Options *options, const Node *alpha,
                          Image *image) {
  setup.stamps.factor = 1; // value= is for the albedo.
  setup.stamps.factor_range = 0;
  const Term cover = FORMULA_TERM(graph, "min(a, 1)",
                                  {pile_node(graph, &setup, PILE_OVER, &setup.height, TIMES_ONE)});
  Material material = *image->material;
  for (MaterialMap kind = 0; kind < MATERIAL_MAPS; kind++)
    pile_map(graph, &setup, alpha, cover, has_alpha(*image, options->weighting), kind,
             &material.maps[kind]);
  const double cells = (double)options->grid.width * (double)options->grid.height;
  material.relief *= (options->size.from + options->size.to) / 2 / sqrt(cells);
  set_material(graph, image, &material);
}

static void pile_image(Graph *graph, Scattering setup, const Options *options, Image *image) {
  const bool uses_alpha = has_alpha(*image, options->weighting),
             is_normal = image->meaning.usage == USAGE_NORMAL;
  normals_to_slopes(graph, image);
  const Node *alpha = uses_alpha ? image->nodes[3] : estimate_alpha(graph, *image);
  if (uses_alpha)
    premultiply(graph, image);
  // A grey stamp is not worth a sweep, in which its pixels could not be kept for other steps.
  const bool by_tiles = image->channels > 1;
  StampImage images[MAX_CHANNELS] = {0};
  for (int i = 0; i < image->channels; i++)
    images[i] = stamp_image(graph, &setup.stamps, image->nodes[i], by_tiles);
  const Node *height = setup.stamps.is_over || is_normal ? alpha : luma_node(graph, *image);
  setup.height = stamp_image(graph, &setup.stamps, height, by_tiles);

  if (is_normal)
    pile_slopes(graph, &setup, images, options->mode, image);
  for (int i = is_normal ? 3 : 0; i < image->channels; i++)
    image->nodes[i] = pile_node(graph, &setup, options->mode, &images[i],
                                i == 3 && uses_alpha ? TIMES_ONE : TIMES_FACTOR);
  const Node *ids = pile_node(graph, &setup, PILE_ID, NULL, TIMES_ONE);
  const Node *across = pile_node(graph, &setup, PILE_U, NULL, TIMES_ONE);
  const Node *down = pile_node(graph, &setup, PILE_V, NULL, TIMES_ONE);

  if (uses_alpha) {
    image->nodes[3] = FORMULA_NODE(graph, "min(a, 1)", {image->nodes[3]});
    unpremultiply(graph, image);
  }
  slopes_to_normals(graph, image);
  if (image->material)
    pile_material(graph, setup, options, alpha, image);
  image->tile_ids = NULL;
  image->fields = NULL;
  add_tile_fields(graph, image, ids, across, down);
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  Options options = *(const Options *)step_options;
  Graph *graph = &plan->graph;
  Image mask;
  if (!gather_check_size(&graph->picture, error) ||
      (options.mask && !plan_take_image(plan, options.mask, &mask, error)))
    return false;
  if (image->material && options.mode == PILE_ADD)
    return refuse(error, "mode=add cannot sum materials; scatter one map, such as NAME.height");
  // Normals do not say which stamp is the highest, and a material's maps must show the same stamp.
  if ((image->meaning.usage == USAGE_NORMAL || image->material) && options.mode == PILE_MAX)
    options.mode = PILE_OVER;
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
        "Materials always lie over each other, with all their maps. "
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
