#include "plan/algorithm.h"

Image add_algorithm(Graph *graph, Node node, MapCounts counts) {
  static const Kernel extra_result = {
      .name = "result", .kind = NODE_GLOBAL, .makes_new_values = true};
  // The schedule counts the scratch memory once for each slice that the node reads.
  const double slices = (double)(node.reads.count ? node.reads.count : graph->picture.slices);
  node.cpu_scratch = node.gpu_scratch = (int)ceil(counts.peak_maps * sizeof(float) / slices);
  for (int axis = 0; axis < 2; axis++)
    if (node.lineage.edges[axis] == EDGES_INHERITED && node_ends(node.inputs[0].node, axis))
      node.lineage.edges[axis] = EDGES_END;
  Image image = {counts.results, {graph_add(graph, node)}};
  for (int i = 1; i < counts.results; i++)
    image.nodes[i] = graph_add(
        graph, (Node){&extra_result, .result = i, .input_count = 1, .inputs = {{image.nodes[0]}}});
  return image;
}

bool check_map_size(const Picture *picture, Error *error) {
  if (size_area(picture->size) <= 0x1p28 &&
      larger(picture->size.width, picture->size.height) <= MAX_MAP_SIDE)
    return true;
  return refuse(error, "it needs the whole picture at once, and that may have at most 2^28 pixels, "
                       "such as 16384x16384, and 65536 on a side");
}
