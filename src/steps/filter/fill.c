// --fill
#include "plan/algorithm.h"
#include "plan/material.h"
#include "steps/filter/average.h"
#include "steps/filter/gather.h"
#include "steps/filter/membrane.h"
#include "steps/filter/nearest.h"
#include "steps/steps.h"
#include "steps/tone/formula/formula.h"

enum { FILL_SMOOTH, FILL_NEAREST };

typedef struct {
  const char *mask;
  int mode;
} Options;

// ---- The holes ----

// `mask` may be NULL. NaN and hidden colour are always holes, because nothing can be filled from
// them. The fourth channel of data marks holes only if no mask does.
static const Node *find_known(Graph *graph, Image image, const Node *mask) {
  Term is_known = {.number = 1};
  if (mask)
    is_known = FORMULA_TERM(graph, "!(a >= 0.5)", {mask});
  if (mask ? has_coverage(image) : has_outline(image))
    is_known = FORMULA_TERM(graph, "a && b > 0", is_known, {image.nodes[3]});
  for (int i = 0; i < colour_channels(image); i++)
    is_known = FORMULA_TERM(graph, "a && b == b", is_known, {image.nodes[i]});
  return is_known.node;
}

static bool examine(const Node *node, const Summary *summaries, Line *warning, Error *error) {
  if (summaries->max == 0) {
    error_set(error, STATUS_FAILED, "every pixel is a hole, so there is nothing to fill from");
    return node_blame(node, error);
  }
  (void)warning;
  return true;
}

static const Node *check_known(Graph *graph, const Node *is_known) {
  static const Kernel range = {.name = "range", .kind = NODE_REDUCE, .examine = examine};
  return after_check(graph, is_known, add_reduction(graph, (Node){&range}, grey_image(is_known)));
}

// ---- Filling them ----

static void fill_smoothly(Graph *graph, Image *image, const Node *is_known) {
  const Image before = *image;
  for (int i = 0; i < colour_channels(*image); i++)
    if (!is_constant_node(image->nodes[i]))
      image->nodes[i] = membrane_node(graph, image->nodes[i], is_known);
  image->tile_ids = NULL;
  if (image->meaning.usage == USAGE_NORMAL) {
    renormalize_normals(graph, image);
    for (int i = 0; i < 3; i++)
      image->nodes[i] =
          FORMULA_NODE(graph, "a ? b : c", {is_known}, {before.nodes[i]}, {image->nodes[i]});
  }
  if (!image->material)
    return;
  Material material = *image->material;
  for (MaterialMap map = 0; map < MATERIAL_MAPS; map++)
    fill_smoothly(graph, &material.maps[map], is_known);
  set_material(graph, image, &material);
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  const Size size = graph->picture.size;
  Image mask;
  if (!check_map_size(&graph->picture, error) ||
      (options->mask && !plan_take_image(plan, options->mask, &mask, error)))
    return false;
  if (options->mode == FILL_NEAREST &&
      size.width * size.width + size.height * size.height > (int64_t)FARTHEST_MARK * FARTHEST_MARK)
    return refuse(error, "with mode=nearest, the picture's diagonal is at most %d pixels",
                  FARTHEST_MARK);
  const Node *alpha = image->nodes[3];
  const Node *is_known =
      check_known(graph, find_known(graph, *image, options->mask ? shape_node(graph, mask) : NULL));
  if (options->mode == FILL_NEAREST)
    gather_image(graph, image, nearest_places(graph, is_known));
  else
    fill_smoothly(graph, image, is_known);
  image->nodes[3] = alpha;
  return true;
}

const Step step_fill = {
    .name = "fill",
    .role = STEP_FILTER,
    .summary = "Fill holes from the pixels around them",
    .details = "The holes are NaN, wholly transparent pixels, and those of mask=. Other "
               "pixels stay as they are, and so does alpha. All the maps of a material are filled. "
               "With mode=nearest the fields are too, so it spreads the ids of --regions over the "
               "joints between them.",
    .example = "--shape circle size=0.3 --as hole --noise --fill mask=hole -o mended.png",
    .keys =
        (const Param[]){{"mask", &param_name, offsetof(Options, mask), .placeholder = "NAME",
                         .help = "The holes are where this image is at least 0.5"},
                        {"mode", &param_choice, offsetof(Options, mode),
                         CHOICES("smooth", "nearest"), .fallback = "smooth",
                         .help = "Stretch a membrane over each hole, or copy the nearest pixel"},
                        {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
