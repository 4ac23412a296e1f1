#include "steps/simulation/simulation.h"

#define FLAT_RANGE 1e-4
#define BLOWN_UP                                                                                   \
  "the run blew up into NaN or infinity; try a smaller dt=, and check what it starts from"

void simulation_blow_up(Workspace *space) {
  workspace_fail(space, BLOWN_UP);
}

static bool examine(const Node *node, const Summary *summaries, Line *warning, Error *error) {
  bool flat = true;
  for (const Summary *range = summaries; range < summaries + node->input_count; range++) {
    if (!summary_is_finite(range, size_area(node->size))) {
      error_set(error, STATUS_FAILED, BLOWN_UP);
      return node_blame(node, error);
    }
    flat &= range->max - range->min < FLAT_RANGE;
  }
  if (flat)
    line_add(warning, "%s: the run ended as a flat picture", node->step->label);
  return true;
}

const Node *simulation_check(Graph *graph, Image image) {
  static const Kernel check = {
      .name = "range", .kind = NODE_REDUCE, .moments = true, .examine = examine};
  return add_reduction(graph, (Node){&check, .reads = {graph->picture.slices - 1, 1}}, image);
}

Image simulation_checked(Graph *graph, Image image) {
  const Node *check = simulation_check(graph, image);
  for (int i = 0; i < image.channels; i++)
    image.nodes[i] = after_check(graph, image.nodes[i], check);
  return image;
}
