// --scatter
#include <string.h>

#include "plan/material.h"
#include "steps/draw/layout.h"
#include "steps/filter/alpha.h"
#include "steps/filter/average.h"
#include "steps/filter/edges.h"
#include "steps/filter/gather.h"
#include "steps/steps.h"
#include "steps/tone/formula/formula.h"

#include "device/cpu/glsl.h"

#include "draw/stamp_cover.glsl"

enum { LARGEST_SIZE = 16 };

typedef struct {
  StampLayout layout;
  Range value;
  const char *stamps, *guides[GUIDES];
  int mode; // PILE_MAX, PILE_ADD or PILE_OVER.
  int weighting;
  int64_t layer;
} Options;

// The kinds of stamp, which all have the same channels.
typedef struct {
  int count;
  Image images[MOST_STACKED];
  const Node *alphas[MOST_STACKED];
} Kinds;

// ---- Nodes ----

static StampImage stack_channel(Graph *graph, const Scattering *setup, const Kinds *kinds,
                                int channel, bool by_tiles) {
  const Node *nodes[MOST_STACKED];
  for (int i = 0; i < kinds->count; i++)
    nodes[i] = kinds->images[i].nodes[channel];
  return stamp_image(graph, &setup->stamps, nodes, by_tiles);
}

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
  return weighting == WEIGHTING_AUTO ? has_outline(stamp) : is_weighted(stamp, weighting);
}

// One map of each material, times its alpha. Heights are rescaled to `relief`.
static Kinds weighted_maps(Graph *graph, const Kinds *materials, MaterialMap which, double relief) {
  Kinds maps = {materials->count};
  for (int kind = 0; kind < maps.count; kind++) {
    const Material *material = materials->images[kind].material;
    Image *map = &maps.images[kind];
    *map = which == MATERIAL_EMISSIVE ? material_emissive(graph, material) : material->maps[which];
    if (which == MATERIAL_HEIGHT && material->relief < relief)
      map->nodes[0] =
          FORMULA_NODE(graph, "a * b", {map->nodes[0]}, {.number = material->relief / relief});
    normals_to_slopes(graph, map);
    for (int i = 0; i < map->channels; i++)
      map->nodes[i] = weigh_node(graph, map->nodes[i], materials->alphas[kind]);
  }
  return maps;
}

// Lays one map of a material's stamps over the map's default value. `cover` is the share of each
// pixel that the stamps cover. Where that is the albedo's alpha, only the relief fades with it.
static Image pile_map(Graph *graph, const Scattering *setup, const Kinds *maps, Term cover,
                      bool is_cut_out, MaterialMap which) {
  const bool is_normal = which == MATERIAL_NORMAL;
  Image map = maps->images[0];
  StampImage images[MAX_CHANNELS] = {0};
  for (int i = 0; i < (is_normal ? 2 : map.channels); i++)
    images[i] = stack_channel(graph, setup, maps, i, true);
  if (is_normal)
    pile_slopes(graph, setup, images, PILE_OVER, &map);
  const char *formula =
      is_cut_out && which != MATERIAL_HEIGHT ? "b > 0.001 ? a / b : c" : "a + (1 - b) * c";
  for (int i = 0; !is_normal && i < map.channels; i++)
    map.nodes[i] =
        FORMULA_NODE(graph, formula, {pile_node(graph, setup, PILE_OVER, &images[i], TIMES_ONE)},
                     cover, {.number = material_default(which)});
  slopes_to_normals(graph, &map);
  return map;
}

static void pile_material(Graph *graph, Scattering setup, const Kinds *kinds, bool is_cut_out,
                          Image *image) {
  setup.stamps.factor = 1; // value= is for the albedo.
  setup.stamps.factor_range = 0;
  const Term cover = FORMULA_TERM(graph, "min(a, 1)",
                                  {pile_node(graph, &setup, PILE_OVER, &setup.height, TIMES_ONE)});
  Material material = *image->material;
  bool glows = false;
  for (int kind = 0; kind < kinds->count; kind++) {
    const Material *other = kinds->images[kind].material;
    material.relief = fmax(material.relief, other->relief);
    material.has_own_normal |= other->has_own_normal;
    material.has_own_ao |= other->has_own_ao;
    glows |= other->maps[MATERIAL_EMISSIVE].channels > 0;
  }
  for (MaterialMap which = 0; which < (glows ? MATERIAL_MAPS : MATERIAL_EMISSIVE); which++) {
    const Kinds maps = weighted_maps(graph, kinds, which, material.relief);
    material.maps[which] = pile_map(graph, &setup, &maps, cover, is_cut_out, which);
  }
  material.relief *= setup.scale;
  set_material(graph, image, &material);
}

static Image pile_image(Graph *graph, Scattering setup, const Options *options, Kinds kinds) {
  Image image = kinds.images[0];
  const bool uses_alpha = has_alpha(image, options->weighting),
             is_normal = image.meaning.usage == USAGE_NORMAL;
  const Node *heights[MOST_STACKED];
  for (int kind = 0; kind < kinds.count; kind++) {
    Image *stamp = &kinds.images[kind];
    normals_to_slopes(graph, stamp);
    kinds.alphas[kind] = uses_alpha ? stamp->nodes[3] : estimate_alpha(graph, *stamp);
    if (uses_alpha)
      premultiply(graph, stamp);
    heights[kind] =
        setup.stamps.is_over || is_normal ? kinds.alphas[kind] : luma_node(graph, *stamp);
  }
  // Only a colour stamp is shrunk in a sweep of its own. A grey one would save little memory that
  // way, and other steps could not reuse its pixels.
  const bool by_tiles = image.channels > 1;
  StampImage images[MAX_CHANNELS] = {0};
  for (int i = 0; i < image.channels; i++)
    images[i] = stack_channel(graph, &setup, &kinds, i, by_tiles);
  setup.height = stamp_image(graph, &setup.stamps, heights, by_tiles);

  image = kinds.images[0];
  if (is_normal)
    pile_slopes(graph, &setup, images, options->mode, &image);
  for (int i = is_normal ? 3 : 0; i < image.channels; i++)
    image.nodes[i] = pile_node(graph, &setup, options->mode, &images[i],
                               i == 3 && uses_alpha ? TIMES_ONE : TIMES_FACTOR);
  const Node *ids = pile_node(graph, &setup, PILE_ID, NULL, TIMES_ONE);
  const Node *across = pile_node(graph, &setup, PILE_U, NULL, TIMES_ONE);
  const Node *down = pile_node(graph, &setup, PILE_V, NULL, TIMES_ONE);

  if (uses_alpha) {
    image.nodes[3] = FORMULA_NODE(graph, "min(a, 1)", {image.nodes[3]});
    unpremultiply(graph, &image);
  }
  slopes_to_normals(graph, &image);
  if (image.material)
    pile_material(graph, setup, &kinds, uses_alpha, &image);
  image.tile_ids = NULL;
  image.fields = NULL;
  add_tile_fields(graph, &image, ids, across, down);
  return image;
}

// ---- The step ----

static bool are_alike(Image a, Image b) {
  return a.channels == b.channels && a.meaning.usage == b.meaning.usage &&
         !a.material == !b.material;
}

static bool take_kinds(Plan *plan, const char *names, Kinds *kinds, Error *error) {
  for (const char *name = names; name; name = strchr(name, ',') ? strchr(name, ',') + 1 : NULL) {
    if (kinds->count == MOST_STACKED)
      return refuse(error, "stamps= takes at most %d images", MOST_STACKED);
    Image *image = &kinds->images[kinds->count++];
    if (!plan_take_image(plan, name, image, error))
      return false;
    if (are_alike(*image, kinds->images[0]))
      continue;
    if (!plan->dry_run)
      return refuse(error,
                    "%.*s and %.*s are not of one kind; stamps must agree in their channels and "
                    "usage, and be all materials or none",
                    (int)name_length(names), names, (int)name_length(name), name);
    *image = kinds->images[0];
  }
  return true;
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  Options options = *(const Options *)step_options;
  Graph *graph = &plan->graph;
  if (!options.stamps) {
    if (!plan_need_image(plan, image, error))
      return false;
    plan_take_current_image(plan);
  }
  Kinds kinds = {!options.stamps, {*image}};
  if (!gather_check_size(&graph->picture, error) ||
      !take_kinds(plan, options.stamps, &kinds, error))
    return false;
  const Image first = kinds.images[0];
  if (first.material && options.mode == PILE_ADD)
    return refuse(error, "mode=add cannot sum materials; scatter one map, such as NAME.height");
  // Normals do not say which stamp is the highest, and a material's maps must show the same stamp.
  if ((first.meaning.usage == USAGE_NORMAL || first.material) && options.mode == PILE_MAX)
    options.mode = PILE_OVER;
  Random random = plan_random(plan, options.layer);
  Scattering setup = {{.is_masked = options.guides[GUIDE_MASK] != NULL,
                       .is_sized = options.guides[GUIDE_SIZE] != NULL,
                       .is_turned = options.guides[GUIDE_TURN] != NULL,
                       .kinds = kinds.count,
                       .factor = (float)options.value.from,
                       .factor_range = (float)(options.value.to - options.value.from),
                       .key = (uint)random_bits(&random),
                       .is_over = options.mode == PILE_OVER}};
  for (int i = 0; i < GUIDES; i++) {
    Image guide = {0};
    if (options.guides[i] && !plan_take_image(plan, options.guides[i], &guide, error))
      return false;
    setup.guides[i] = options.guides[i] ? luma_node(graph, guide) : NULL;
  }
  if (!lay_stamps(plan, options.layout, &setup, error))
    return false;
  *image = pile_image(graph, setup, &options, kinds);
  return true;
}

static bool parse_names(const Param *param, const char *text, void *value) {
  (void)param;
  *(const char **)value = text;
  while (name_length(text) > 0 && text[name_length(text)] == ',')
    text += name_length(text) + 1;
  return name_length(text) > 0 && !text[name_length(text)];
}

static const ParamType param_names = {sizeof(const char *), parse_names,
                                      .allowed = "names of images, with commas between"};

#define AT(field) offsetof(Options, field)

const Step step_scatter = {
    .name = "scatter",
    .role = STEP_GENERATOR,
    .summary = "Stamp the image once in each cell of a grid",
    .details =
        "The whole picture is the stamp, and at size 1 it fills a cell. Stamps go on across "
        "the wrap. A..B is a random value for each. With mode=over they lie in random order, "
        "and one without alpha is solid wherever it is not black. Normals turn with their stamps. "
        "Materials always lie over each other, with all their maps. "
        "The fields .id, a random 0..1, and .uv are those of the stamp on top, and 0 where there "
        "is none.",
    .example = "--shape circle soft=1 --scatter 12 size=1..2.5 value=0.4..1 -o stones.png",
    .main = {"grid", &param_grid, AT(layout.grid), .max = MOST_CELLS, .fallback = "auto",
             .placeholder = "CxR", .help = "Cells across and down, unless count= is given"},
    .keys =
        (const Param[]){
            {"count", &param_integer, AT(layout.count), 1, MOST_CELLS *MOST_CELLS,
             .fallback = "auto", .placeholder = "N",
             .help = "Exactly this many stamps, in place of a grid"},
            {"path", &param_text, AT(layout.path), .placeholder = "DATA",
             .help = "Space the stamps along this --path, each turned to follow it; size 1 is "
                     "their spacing"},
            {"stamps", &param_names, AT(stamps), .placeholder = "A,B,C",
             .help = "Up to 8 images to choose from at random, in place of the current one"},
            {"jitter", &param_real, AT(layout.jitter), 0, 1, .fallback = "auto", .placeholder = "J",
             .help =
                 "How much of its cell a stamp's centre may stray over; auto is 1, or 0 on a path"},
            {"size", &param_range, AT(layout.size), 0, LARGEST_SIZE, .fallback = "1",
             .placeholder = "A..B", .help = "In cells"},
            {"rotate", &param_range, AT(layout.rotate), -MAX_DEGREES, MAX_DEGREES, .fallback = "0",
             .placeholder = "A..B", .help = "Degrees clockwise"},
            {"value", &param_range, AT(value), -1000, 1000, .fallback = "1", .placeholder = "A..B",
             .help = "A factor for its values, but not for alpha"},
            {"mask", &param_name, AT(guides[GUIDE_MASK]), .placeholder = "NAME",
             .help = "An image that gives the chance of a stamp, under its pivot"},
            {"size-by", &param_name, AT(guides[GUIDE_SIZE]), .placeholder = "NAME",
             .help = "An image of 0 to 1 that scales each stamp, likewise"},
            {"rotate-by", &param_name, AT(guides[GUIDE_TURN]), .placeholder = "NAME",
             .help = "An image that turns each stamp further, where 1 is a whole turn"},
            {"pivot", &param_point, AT(layout.pivot), 0, 1, .fallback = "0.5,0.5",
             .placeholder = "X,Y",
             .help =
                 "The point of the stamp that is placed, and that it grows from and turns about"},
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
