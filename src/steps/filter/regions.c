// --regions
#include "plan/algorithm.h"
#include "steps/steps.h"
#include "steps/tone/formula/coordinate.h"

#include "device/cpu/glsl.h"

#include "filter/region_field.glsl"

static void label_slices(Workspace *space) {
  for (int64_t slice = 0; slice < space->slices && !workspace_is_over(space); slice++) {
    LabelRequest request = {workspace_input(space, 0, slice), .size = space->size, space->wraps,
                            *(const uint32_t *)space->node->params};
    for (int i = 0; i < LABEL_RESULTS; i++)
      request.results[i] = workspace_result(space, i, slice);
    space->failed = !space->device->functions->label(space->device, &request, space->error);
    workspace_count_step(space, slice + 1, space->slices);
  }
}

static Image add_labelling(Graph *graph, const Node *shape, uint32_t key) {
  static const Kernel kernel = {.name = "regions",
                                .kind = NODE_GLOBAL,
                                .params_size = sizeof key,
                                .cost = 2,
                                .outputs = LABEL_RESULTS,
                                .makes_new_values = true,
                                .algorithm = label_slices,
                                .needs = NEEDS_STORAGE};
  _Static_assert((int)MAX_MAP_SIDE <= MAX_LABELLED_SIDE, "check_map_size must suffice");
  const Node node = {&kernel, &key, .input_count = 1, .inputs = {{shape}}, .bound = 0x1p24};
  return add_algorithm(graph, node,
                       (MapCounts){(double)LABEL_SCRATCH_BYTES / sizeof(float), LABEL_RESULTS});
}

static const Node *field_node(Graph *graph, Image labels, int field, PictureAxis axis) {
  static const Kernel kernel = {KERNEL_OF(region_field), .kind = NODE_POINTWISE, .cost = 0.6};
  const Size size = graph->picture.size;
  const int pixels = (int)(axis == AXIS_X ? size.width : size.height);
  const RegionField params = {field, (int)axis, pixels, (float)(1.0 / pixels)};
  Node node = {&kernel, &params, .bound = 1};
  add_input(&node, labels.nodes[LABEL_ACROSS + axis]);
  add_input(&node, labels.nodes[LABEL_BOTH]);
  add_steering_input(&node, coordinate_node(graph, axis));
  return graph_add(graph, node);
}

static bool add_nodes(Plan *plan, const void *options, Image *image, Error *error) {
  static const char *const names[] = {
      [REGION_PLACE] = "uv", [REGION_CENTRE] = "center", [REGION_SIZE] = "size"};
  Graph *graph = &plan->graph;
  if (!check_map_size(&graph->picture, error))
    return false;
  Random random = plan_random(plan, *(const int64_t *)options);
  const Image labels =
      add_labelling(graph, shape_node(graph, *image), (uint32_t)random_bits(&random));
  const Node *ids = labels.nodes[LABEL_ID];
  for (int field = COUNT(names) - 1; field >= 0; field--) {
    const Node *across = field_node(graph, labels, field, AXIS_X);
    const Node *down = field_node(graph, labels, field, AXIS_Y);
    add_tile_field(graph, image, names[field], place_image(graph, across, down), ids);
  }
  add_tile_field(graph, image, "id", grey_image(ids), ids);
  return true;
}

const Step step_regions = {
    .name = "regions",
    .role = STEP_FILTER,
    .summary = "Give each separate shape an id and a box",
    .details =
        "A region is a set of pixels of at least 0.5 that touch by their sides, across the wrap "
        "too. A colour image with transparent parts has its alpha for a shape. The image stays as "
        "it is, and gains fields that are 0 outside the regions: .id is a random 0..1, .uv is the "
        "place within the region's box, .center is the box's centre, and .size has its sides. The "
        "last three have x in red and y in green.",
    .example = "--noise --threshold 0.52 --regions --math v.id -o islands.png",
    .keys = (const Param[]){LAYER_KEY(0), {0}},
    .options_size = sizeof(int64_t),
    .add_nodes = add_nodes,
};
