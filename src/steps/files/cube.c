#include "steps/files/cube.h"

#include "steps/filter/gather.h"
#include "steps/filter/resample.h"

#include "device/cpu/glsl.h"

#include "files/cube.glsl"

static Copies panorama_axis(int64_t pixels, int edge) {
  return (Copies){(int)pixels, (float)(1 / (double)pixels), (float)(pixels - 1), edge};
}

static const Node *project_channel(Graph *graph, const Node *input, const Filter *filter) {
  static const Kernel kernel = {KERNEL_OF(cube_faces), .kind = NODE_GATHER, .cost = 6,
                                .place = gather_place};
  const int64_t side = *(const int64_t *)filter->context;
  const Cube params = {.side = (int)side,
                       filter->interpolation == INTERPOLATION_NEAREST,
                       panorama_axis(input->size.width, EDGE_WRAP),
                       panorama_axis(input->size.height, EDGE_CLAMP)};
  return graph_add(graph, (Node){&kernel, &params, .input_count = 1, .inputs = {{input}},
                                 .size = {side, CUBE_FACES * side}, .bound = 2 * input->bound});
}

void make_cube(Graph *graph, Image *image, int64_t side) {
  average_image(graph, image, (Filter){project_channel, &side});
}

const Node *join_cube_edges(Graph *graph, const Node *faces) {
  static const Kernel kernel = {KERNEL_OF(cube_edges), .kind = NODE_GATHER, .cost = 3,
                                .place = gather_place};
  return graph_add(graph, (Node){&kernel, &(Cube){.side = (int)faces->size.width}, .input_count = 1,
                                 .inputs = {{faces}}, .size = faces->size,
                                 .bound = CUBE_FACES * faces->bound});
}
