#include "steps/simulation/simulation.h"

#include "graph/atlas.h"

#define FLAT_RANGE 1e-4
#define BLOWN_UP                                                                                   \
  "the run blew up into NaN or infinity; try a smaller dt=, and check what it starts from"

void simulation_blow_up(Workspace *space) {
  workspace_fail(space, BLOWN_UP);
}

typedef struct {
  Simulation simulation;
  int64_t slices;
} SimulationData;

static void render(Workspace *space) {
  const SimulationData *data = space->node->data;
  const Simulation *simulation = &data->simulation;
  const Size size = space->target.size;
  const Field picture =
      data->slices > 1 ? workspace_field(space, TEXELS_VEC4, size) : space->target;
  Iteration iteration = {simulation->model->step,
                         workspace_memory(space, 1, simulation->model->state_size),
                         simulation->steps};
  if (iteration.state)
    simulation->model->start(space, iteration.state, simulation->settings);
  for (int64_t slice = 0; slice < data->slices && !space->failed; slice++) {
    if (!workspace_iterate(space, &iteration, simulation->steps * (slice + 1) / data->slices))
      break;
    simulation->model->show(space, iteration.state, picture);
    if (data->slices > 1 && !space->failed)
      gl_copy(space->gl, picture.texture, space->rect, space->target.texture,
              atlas_cell(size, data->slices, slice), false);
  }
  if (space->failed)
    (void)node_blame(space->node, space->error);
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

Image add_simulation(Graph *graph, Simulation simulation, Node node) {
  static const Kernel simulate = {.name = "simulate", .kind = NODE_GLOBAL, .render = render};
  const int64_t slices = graph->picture.slices;
  node.kernel = &simulate;
  node.data = graph_copy(graph, &(SimulationData){simulation, slices}, sizeof(SimulationData));
  node.channels = 4;
  node.reads = (SliceRange){0, 1};
  node.render_bytes = simulation.model->pixel_bytes + (slices > 1 ? 4 * (int)sizeof(float) : 0);
  node.cost = STEP_COST * (double)(simulation.steps + 1);
  node.bound = INFINITY;
  if (simulation.unseen) {
    node.size = (Size){1, 1};
    return split_channels(graph, graph_add(graph, node), 1, NULL);
  }
  const Node *simulated = graph_add(graph, node);
  const Node *check =
      simulation_check(graph, split_channels(graph, simulated, simulation.channels, NULL));
  return split_channels(graph, simulated, simulation.channels, check);
}
