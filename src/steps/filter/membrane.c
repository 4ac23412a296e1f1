#include "steps/filter/membrane.h"

#include "plan/algorithm.h"
#include "steps/simulation/multigrid.h"

#include "device/cpu/glsl.h"

#include "filter/membrane.glsl"
#include "filter/punch_holes.glsl"

#define LARGEST_VALUE 1e30f

static Membrane describe_membrane(const Workspace *space) {
  const Summary known = space->measured[0];
  const double range = (double)known.max - known.min;
  Membrane params = {WALLS_OF(space)};
  if (range < 0) // There is no known value.
    return params;
  params.least = known.min;
  params.most = known.max;
  params.middle = (float)(known.min + range / 2);
  if (range > 1e-20) {
    params.range = (float)range;
    params.per_range = (float)(1 / range);
  }
  return params;
}

static void fill_slices(Workspace *space) {
  static const Kernel equations = {KERNEL_OF(membrane_equations), .kind = NODE_PASS, .cost = 1};
  static const Kernel sides = {KERNEL_OF(membrane_sides), .kind = NODE_PASS, .cost = 1};
  static const Kernel finish = {KERNEL_OF(membrane_finish), .kind = NODE_PASS, .cost = 0.5};
  const Membrane params = describe_membrane(space);
  for (int64_t slice = 0; slice < space->slices && !workspace_is_over(space); slice++) {
    Map values = map_load(space, 0, slice), side = NULL, yardstick_map = NULL;
    Equations grid = {0};
    map_run(space, (MapPass){&equations, &params, {values}, {&grid.right, &grid.down, &grid.leak}});
    map_run(space, (MapPass){&sides, &params, {values}, {&side, &yardstick_map}});
    Map solution = multigrid_solve_once(space, grid, side, yardstick_map);
    map_run(space, (MapPass){&finish, &params, {values, solution}, {&values}});
    map_store(space, values, 0, slice);
    map_free_every(space);
  }
}

static bool examine(const Node *node, const Summary *summaries, Line *warning, Error *error) {
  (void)warning;
  if (!(fmaxf(-summaries->min, summaries->max) > LARGEST_VALUE))
    return true;
  error_set(error, STATUS_FAILED,
            "the image has infinity, or a value past 1e30; cover such values with mask=");
  return node_blame(node, error);
}

const Node *membrane_node(Graph *graph, const Node *values, const Node *is_known) {
  static const Kernel punch = {KERNEL_OF(punch_holes), .kind = NODE_POINTWISE, .cost = 0.1};
  static const Kernel range = {.name = "range", .kind = NODE_REDUCE, .examine = examine};
  static const Kernel kernel = {
      .name = "membrane", .kind = NODE_GLOBAL, .outputs = 1, .algorithm = fill_slices};
  Node holed = {&punch, &(PunchHoles){0}, .bound = INFINITY};
  add_input(&holed, values);
  add_steering_input(&holed, is_known);
  Node node = {&kernel, .cost = MULTIGRID_COST * (double)graph->picture.slices,
               .bound = fmin(fmax(values->bound, 1), LARGEST_VALUE)};
  add_input(&node, graph_add(graph, holed));
  node.measurement = add_reduction(graph, (Node){&range}, grey_image(node.inputs[0].node));
  return add_algorithm(graph, node, (MapCounts){MULTIGRID_MAPS + 4, .results = 1}).nodes[0];
}
