#include "steps/tone/ordering.h"

#include "device/workspace.h"
#include "io/raster.h"
#include "plan/image.h"

static void sort(Workspace *space) {
  const bool ranks = *(const Order *)space->node->params == ORDER_RANKS;
  bool has_nan = false;
  space->failed =
      !space->device->functions->sort(space->device, space->launch, ranks, &has_nan, space->error);
  if (has_nan)
    workspace_fail(space, "the picture has NaN, which has no place in an order");
}

bool add_ordering(Graph *graph, Order order, Image *image, Error *error) {
  static const Kernel kernel = {.name = "sort",
                                .kind = NODE_GLOBAL,
                                .params_size = sizeof order,
                                .cost = 30,
                                .outputs = 1,
                                .algorithm = sort,
                                .needs = NEEDS_STORAGE};
  const Size size = graph->picture.size;
  if (size.width * size.height > MAX_RASTER_PIXELS / graph->picture.slices)
    return refuse(error, "at most 2^30 pixels can be sorted");
  const bool ranks = order == ORDER_RANKS;
  const int arrays = ranks ? 2 : 1; // The keys, and their pixels' places.
  const Units units = ranks ? UNITS_NOMINAL : image->units;
  *image = grey_image(graph_add(
      graph, (Node){&kernel, &order, .input_count = 1, .inputs = {{luma_node(graph, *image)}},
                    .cpu_scratch = arrays * (int)sizeof(uint32_t),
                    .gpu_scratch = 2 * arrays * (int)sizeof(uint32_t), .bound = ranks ? 1 : 0}));
  image->units = units;
  return true;
}
