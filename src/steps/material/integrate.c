// --integrate
//
// The normals say how far the surface rises from each pixel to the next. The heights that fit those
// rises best, by least squares, solve Poisson's equation.
#include "base/exact.h"
#include "plan/material.h"
#include "steps/filter/edges.h"
#include "steps/material/normals.h"
#include "steps/simulation/multigrid.h"
#include "steps/steps.h"
#include "steps/terrain/heights.h"
#include "steps/tone/formula/formula.h"
#include "steps/tone/formula/whole_picture.h"

#include "device/cpu/glsl.h"

#include "material/integrate.glsl"

static void integrate_slices(Workspace *space) {
  static const Kernel equations = {KERNEL_OF(integrate_equations), .kind = NODE_PASS, .cost = 0.5};
  static const Kernel sides = {KERNEL_OF(integrate_sides), .kind = NODE_PASS, .cost = 1};
  const Walls walls = WALLS_OF(space);
  for (int64_t slice = 0; slice < space->slices && !workspace_is_over(space); slice++) {
    Map right = map_load(space, 0, slice), down = map_load(space, 1, slice);
    map_run(space, (MapPass){&sides, &walls, {right, down}, {&right, &down}});
    Equations grid = {0};
    map_run(space, (MapPass){&equations, &walls, .outputs = {&grid.right, &grid.down, &grid.leak},
                             .size = space->size});
    map_store(space, multigrid_solve_once(space, grid, right, down), 0, slice);
    map_free_every(space);
  }
}

// A normal map holds central differences, each of which is the mean of two rises. The weights 1,
// -1, 1 and so on to each side would undo that mean. But they would also turn a line that is one
// pixel wide, as other programs bake them, into endless stripes. So they fade under a Hann window.
static Rises weigh_slopes(int axis) {
  Rises params = {.step_x = !axis, .step_y = axis};
  double window[RISE_TAPS + 1] = {0}, tail = 0;
  for (int k = 0; k < RISE_TAPS; k++)
    window[k] = (1 + exact_turn(180.0 * k / RISE_TAPS).cosine) / (2 * RISE_TAPS);
  for (int k = RISE_TAPS - 1; k >= 0; tail += window[k--])
    params.taps[k].x = (float)((k % 2 ? 1 : -1) * (2 * tail + (window[k] - window[k + 1]) / 2));
  return params;
}

static const Node *rise_node(Graph *graph, const Node *slopes, int axis) {
  static const Kernel kernel = {KERNEL_OF(rises), .kind = NODE_LOCAL, .cost = 1};
  const Rises params = weigh_slopes(axis);
  const Input input = {FORMULA_NODE(graph, "a == a ? a : 0", {slopes}), RISE_TAPS * params.step_x,
                       RISE_TAPS * params.step_y};
  return add_filter_node(graph, (Node){&kernel, &params, .input_count = 1, .inputs = {input}});
}

static bool add_nodes(Plan *plan, const void *options, Image *image, Error *error) {
  static const Kernel kernel = {.name = "integrate",
                                .kind = NODE_GLOBAL,
                                .outputs = 1,
                                .makes_new_values = true,
                                .algorithm = integrate_slices};
  Graph *graph = &plan->graph;
  const double pixels = *(const double *)options * (double)graph->picture.size.width;
  if (*(const double *)options == 0)
    return refuse(error, "the height cannot be 0");
  if (!check_map_size(&graph->picture, error))
    return false;
  if (plan->dry_run) {
    *image = grey_image(constant_node(graph, 0.5));
    return true;
  }
  Image normals = image->material ? image->material->maps[MATERIAL_NORMAL] : *image;
  if (is_grey(normals))
    return refuse(error, "it needs a normal map, and the image is grey");
  if (is_constant_node(normals.nodes[0]) && is_constant_node(normals.nodes[1]) &&
      is_constant_node(normals.nodes[2]) && graph->picture.seamless) {
    *image = grey_image(constant_node(graph, 0.5));
    return true;
  }
  if (normals.meaning.usage != USAGE_NORMAL)
    normals.meaning = (Meaning){USAGE_NORMAL};
  normals_to_slopes(graph, &normals);
  Node node = {&kernel, .cost = MULTIGRID_COST * (double)graph->picture.slices, .bound = 1e12};
  for (int axis = 0; axis < 2; axis++)
    add_input(&node, rise_node(graph, normals.nodes[axis], axis));
  const Node *heights =
      add_algorithm(graph, node, (MapCounts){MULTIGRID_MAPS + 3, .results = 1}).nodes[0];
  *image = grey_image(FORMULA_NODE(graph, "0.5 + (a - b) / c", {heights},
                                   {mean_node(graph, heights)}, {.number = pixels}));
  return true;
}

const Step step_integrate = {
    .name = "integrate",
    .role = STEP_FILTER,
    .summary = "The height field of a normal map",
    .details = "It undoes --normal-map of the same HEIGHT, and gives heights whose mean is 0.5. "
               "If no surface has these normals, it gives the one that fits them best. A material "
               "gives its normal map. Add --normalize if the true height is not known. A surface "
               "that tiles has no overall tilt; to keep one, add --no-seamless.",
    .example = "--normal-map 0.1 --integrate 0.1 -o height.png depth=16",
    .main = {HEIGHT_KEY(0)},
    .options_size = sizeof(double),
    .add_nodes = add_nodes,
};
