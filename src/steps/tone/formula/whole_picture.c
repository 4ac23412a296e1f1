#include "steps/tone/formula/whole_picture.h"

#include "graph/atlas.h"
#include "plan/algorithm.h"
#include "steps/filter/gather.h"
#include "steps/filter/resample.h"

#include "device/cpu/glsl.h"

#include "engine/constant.glsl"
#include "tone/look_up.glsl"

// ---- Statistics ----

static Constant usable(const Summary *found, float value) {
  return (Constant){found->min <= found->max && (isnormal(value) || isinf(value)) ? value : 0};
}

static void place_mean(const Node *node, const Placement *at, void *params) {
  (void)node;
  *(Constant *)params = usable(at->measured, (float)at->measured->mean);
}

static void place_lowest(const Node *node, const Placement *at, void *params) {
  (void)node;
  *(Constant *)params = usable(at->measured, at->measured->min);
}

static void place_highest(const Node *node, const Placement *at, void *params) {
  (void)node;
  *(Constant *)params = usable(at->measured, at->measured->max);
}

#define SPREAD(placer)                                                                             \
  { KERNEL_OF(constant), .kind = NODE_POINTWISE, .cost = 0.05, .place = (placer) }

// `spread` gives every pixel one of the numbers that `reduction` finds.
static const Node *statistic_node(Graph *graph, const Node *values, const Kernel *reduction,
                                  const Kernel *spread) {
  const Node *measurement =
      add_reduction(graph, (Node){reduction, .size = values->size}, grey_image(values));
  return graph_add(graph,
                   (Node){spread, &(Constant){0}, .measurement = measurement,
                          .bound = values->bound, .lineage = {{EDGES_EITHER, EDGES_EITHER}}});
}

// A reduction adds in an order that depends on the device. Resampling does not, so that shrinks
// each slice to one pixel first.
const Node *mean_node(Graph *graph, const Node *values) {
  static const Kernel moments = {.name = "mean", .kind = NODE_REDUCE, .moments = true};
  static const Kernel mean = SPREAD(place_mean);
  if (is_constant_node(values))
    return values;
  return statistic_node(graph, resample_node(graph, values, (Size){1, 1}, INTERPOLATION_LINEAR),
                        &moments, &mean);
}

const Node *extreme_node(Graph *graph, const Node *values, bool is_highest) {
  static const Kernel range = {.name = "range", .kind = NODE_REDUCE};
  static const Kernel lowest = SPREAD(place_lowest), highest = SPREAD(place_highest);
  if (is_constant_node(values))
    return values;
  return statistic_node(graph, values, &range, is_highest ? &highest : &lowest);
}

// ---- Sampling ----

static Copies one_copy(const Picture *picture, int64_t pixels) {
  return (Copies){(int)pixels, (float)(1 / (double)pixels), (float)(pixels - 1),
                  picture->seamless ? EDGE_WRAP : EDGE_CLAMP};
}

static void sample_volume(Workspace *space) {
  static const Kernel kernel = {KERNEL_OF(look_up_volume), .kind = NODE_PASS, .cost = 10};
  Map volume = map_load_atlas(space, 0), result = NULL;
  for (int64_t slice = 0; slice < space->slices && !workspace_is_over(space); slice++) {
    Map place[3];
    for (int i = 0; i < 3; i++)
      place[i] = map_load(space, 1 + i, slice);
    map_run(space, (MapPass){&kernel,
                             space->node->params,
                             {volume, place[0], place[1], place[2]},
                             {&result},
                             space->size});
    map_store(space, result, 0, slice);
    map_free_all(place, 3);
  }
}

const Node *sample_node(Graph *graph, const Node *values, const Node *const place[3]) {
  static const Kernel flat = {KERNEL_OF(look_up), .kind = NODE_GATHER, .cost = 4,
                              .place = gather_place};
  static const Kernel solid = {.name = "look up",
                               .kind = NODE_GLOBAL,
                               .params_size = sizeof(LookUp),
                               .outputs = 1,
                               .algorithm = sample_volume};
  const Picture *picture = &graph->picture;
  const bool has_z = place[2] && picture->slices > 1;
  const LookUp params = {.columns = (int)atlas_columns(picture->slices),
                         .across = one_copy(picture, picture->size.width),
                         .down = one_copy(picture, picture->size.height),
                         .deep = one_copy(picture, picture->slices)};
  Node node = {has_z ? &solid : &flat, &params, .input_count = 1, .inputs = {{values}},
               .bound = 2 * fmax(values->bound, 1)};
  for (int i = 0; i < (has_z ? 3 : 2); i++)
    add_steering_input(&node, place[i]);
  if (!has_z)
    return graph_add(graph, node);
  node.cost = 10 * (double)picture->slices;
  const double atlas = size_area(atlas_size((Size){1, 1}, picture->slices));
  return add_algorithm(graph, node, (MapCounts){.peak_maps = atlas + 5, .results = 1}).nodes[0];
}

bool check_sampled_size(const Picture *picture, bool has_z, Error *error) {
  if (!has_z || picture->slices == 1)
    return gather_check_size(picture, error);
  if (size_area(atlas_size(picture->size, picture->slices)) <= 0x1p28)
    return true;
  return refuse(error, "it needs the whole volume at once, and that may have about 2^28 pixels");
}
