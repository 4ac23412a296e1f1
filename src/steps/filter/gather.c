#include "steps/filter/gather.h"

#include "plan/image.h"
#include "steps/filter/resample.h"

#include "device/cpu/glsl.h"

#include "filter/fetch.glsl"

bool gather_check_size(const Picture *picture, Error *error) {
  if (size_area(picture->size) <= 0x1p30)
    return true;
  return refuse(error, "it needs the whole picture at once, and that may have at most 2^30 pixels");
}

void gather_place(const Node *node, const Placement *at, void *params) {
  (void)node;
  int *first = params;
  first[0] = (int)at->rect.x;
  first[1] = (int)at->rect.y;
}

void gather_mip_levels(Graph *graph, const Node *input, int count, const Node **levels) {
  levels[0] = input;
  for (int i = 1; i < count; i++) {
    const Size size = levels[i - 1]->size,
               half = {divide_up(size.width, 2), divide_up(size.height, 2)};
    levels[i] = resample_node(graph, levels[i - 1], half, INTERPOLATION_LINEAR);
  }
}

const Node *gather_pixels(Graph *graph, const Node *input, Image places) {
  static const Kernel kernel = {KERNEL_OF(fetch), .kind = NODE_GATHER, .cost = 1,
                                .place = gather_place};
  const Edges *edges = places.nodes[0]->lineage.edges;
  Node node = {&kernel,
               &(Fetch){0},
               .input_count = 1,
               .inputs = {{input}},
               .bound = fmax(input->bound, 1),
               .lineage = {{edges[0], edges[1]}}};
  add_steering_input(&node, places.nodes[0]);
  add_steering_input(&node, places.nodes[1]);
  return graph_add(graph, node);
}

const Node *gather_own(Graph *graph, const Node *input) {
  static const Kernel kernel = {KERNEL_OF(fetch_own), .kind = NODE_GATHER, .cost = 0.2,
                                .place = gather_place};
  return graph_add(graph, (Node){&kernel, &(Fetch){0}, .input_count = 1, .inputs = {{input}}});
}
