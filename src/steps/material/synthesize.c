// --synthesize
#include <inttypes.h>

#include "plan/algorithm.h"
#include "plan/material.h"
#include "steps/filter/average.h"
#include "steps/filter/resample.h"
#include "steps/material/quilt.h"
#include "steps/steps.h"
#include "steps/tone/formula/formula.h"

enum { SMALLEST_SOURCE = 16, LARGEST_PATCH = 4096, MOST_PATCHES = 1 << 18 };

typedef struct {
  Length patch;
  const char *mask;
  int64_t layer;
} Options;

// The colours, and the height or the alpha.
static Image guide_of(Image image) {
  Image guide = {is_grey(image) ? 1 : 3, {image.nodes[0], image.nodes[1], image.nodes[2]}};
  const Node *height = image.material ? image.material->maps[MATERIAL_HEIGHT].nodes[0] : NULL;
  if (height && !is_constant_node(height))
    guide.nodes[guide.channels++] = height;
  else if (has_transparency(image))
    guide.nodes[guide.channels++] = image.nodes[3];
  return guide;
}

// NULL if the mask is absent or constant.
static const Node *unwanted_node(Graph *graph, Image mask, Size source) {
  const Node *shape = mask.channels > 0 ? shape_node(graph, mask) : NULL;
  if (!shape || is_constant_node(shape))
    return NULL;
  return resample_node(graph, FORMULA_NODE(graph, "a >= 0.5", {shape}), source,
                       INTERPOLATION_LINEAR);
}

static bool choose_patch(Length wanted, Size source, Size picture, int *patch, Error *error) {
  const int64_t side = smaller(source.width, source.height);
  if (side < SMALLEST_SOURCE || larger(source.width, source.height) > MAX_MAP_SIDE)
    return refuse(error, "the input is %" PRId64 "x%" PRId64 ", and must be from %d to %d a side",
                  source.width, source.height, SMALLEST_SOURCE, MAX_MAP_SIDE);
  const double pixels = wanted.is_percent ? wanted.value / 100 * (double)side : wanted.value;
  if (pixels > 0.75 * (double)side)
    return refuse(
        error, "a patch of %g pixels leaves too little choice; the most for this input is %" PRId64,
        pixels, side * 3 / 4);
  *patch = (int)clamp((int64_t)pixels, SMALLEST_PATCH, LARGEST_PATCH);
  // Patches overlap, so each adds 4/9 of its area.
  if (size_area(picture) / (4.0 / 9 * *patch * *patch) > MOST_PATCHES)
    return refuse(error, "it would take over %d patches; raise patch=, or use a larger input",
                  MOST_PATCHES);
  return true;
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  int patch = 0;
  Image mask = {0};
  if (!check_map_size(&graph->picture, error) ||
      (options->mask && !plan_take_image(plan, options->mask, &mask, error)))
    return false;
  if (plan->dry_run) // The input's size is not known yet.
    return true;
  if (!choose_patch(options->patch, image->nodes[0]->size, graph->picture.size, &patch, error))
    return false;
  gather_image(graph, image,
               add_quilt(graph, guide_of(*image), unwanted_node(graph, mask, image->nodes[0]->size),
                         patch, plan_random(plan, options->layer)));
  return true;
}

static bool parse_patch(const Param *param, const char *text, void *value) {
  return param_length.parse(param, text, value);
}

// A length, whose percentage is not of the picture's width.
static const ParamType param_patch = {sizeof(Length), parse_patch, param_describe_range,
                                      .has_decimals = true};

const Step step_synthesize = {
    .name = "synthesize",
    .role = STEP_FILTER,
    .takes_any_size = true,
    .summary = "A picture that tiles, and looks like the image",
    .details =
        "It is pieced together from patches of the image, each found by search and cut where "
        "it shows least. Nothing is blended, so it stays sharp. A file that is read just "
        "before this step keeps its own size, whatever the job's is. Fields and a material's "
        "maps are cut alike. To even out a photo's lighting, do so in an earlier command.",
    .example = "-i height.png --synthesize --size 512 -o tiling.png",
    .keys = (const Param[]){{"patch", &param_patch, offsetof(Options, patch), 1, LARGEST_PATCH,
                             .fallback = "25%", .placeholder = "SIDE",
                             .help = "In pixels, or as a share of the image's shorter side; it "
                                     "should span the largest stone or brick"},
                            {"mask", &param_name, offsetof(Options, mask), .placeholder = "NAME",
                             .help = "Take no patch from where this is at least 0.5"},
                            LAYER_KEY(offsetof(Options, layer)),
                            {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
