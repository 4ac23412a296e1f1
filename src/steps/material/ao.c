// --ao: ambient occlusion by horizons (Max, "Horizon mapping", 1988).
#include <stdlib.h>

#include "steps/filter/edges.h"
#include "steps/material/from_height.h"
#include "steps/steps.h"
#include "steps/terrain/heights.h"
#include "steps/terrain/ray.h"

#include "material/lib/horizon.glsl"

typedef struct {
  double height, radius;
} Options;

// Steps are spaced quadratically, so they are densest near the ray's origin.
static HorizonRay aim_ray(const double direction[2], int number, double pixels, double relief,
                          Input *input) {
  const Ray ray = make_ray(direction[0], direction[1], number);
  const double last = pixels * ray.along;
  HorizonRay horizon = {.across_x = ray.major, .across_y = 1 - ray.major};
  for (int i = 0; i < RAY_STEPS; i++) {
    const double share = (i + ray.stagger) / RAY_STEPS, wanted = floor(last * share * share);
    const double whole = fmin(fmax(wanted, i + 1), fmax(floor(last), 1));
    // Occluders fade out over the ray's outer half, so that the shade has no hard edge.
    const double fade = fmin(fmax(2 - 2 * (whole - 1) / fmax(last, 1), 0), 1);
    horizon.steps[i] = ray_step(&ray, whole, fade * relief);
    input->reach_x = (int)larger(input->reach_x, abs(horizon.steps[i].x) + 1);
    input->reach_y = (int)larger(input->reach_y, abs(horizon.steps[i].y) + 1);
  }
  return horizon;
}

const Node *occlusion_of_height(Graph *graph, const Node *luma, double relief, double radius) {
  static const Kernel kernel = {
      KERNEL_OF(horizon), .kind = NODE_LOCAL, .cost = 40, .makes_new_values = true,
      .tuned = {
          "material/horizon.comp", {2 * HORIZON_THREADS, 2 * HORIZON_THREADS}, .least_cost = 1e9}};
  const double turn[2] = {0.9659258262890683, 0.25881904510252074}; // cos, sin of 360 / RAYS.
  const double width = (double)graph->picture.size.width;
  const int64_t reach = (int64_t)(radius * width) + 3; // As far as any ray reads.
  const Size margin = needed_margin(graph, luma, (Size){reach, reach});
  Input heights = {add_margin(graph, luma, margin)};
  Horizon horizon;
  double direction[2] = {0.9914448613738104, 0.13052619222005157}; // Half that angle.
  for (int ray = 0; ray < RAYS; ray++) {
    horizon.rays[ray] = aim_ray(direction, ray, radius * width, relief * width, &heights);
    const double x = direction[0], y = direction[1];
    direction[0] = x * turn[0] - y * turn[1];
    direction[1] = x * turn[1] + y * turn[0];
  }
  const Node *sky =
      graph_add(graph, (Node){&kernel, &horizon, .input_count = 1, .inputs = {heights}});
  return remove_margin(graph, sky, margin);
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  (void)error;
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  *image = grey_image(
      occlusion_of_height(graph, luma_node(graph, *image), options->height, options->radius));
  return true;
}

const Step step_ao = {
    .name = "ao",
    .role = STEP_FILTER,
    .summary = "Ambient occlusion of a height field; 1 is open sky",
    .details =
        "It is the share of the sky that each point sees, weighted by the cosine from straight up, "
        "from 24 rays. The floor of a groove whose sides rise at an angle has that angle's cosine.",
    .example = "--noise cellular octaves=3 --invert --ao 0.1 -o occlusion.png",
    .main = {HEIGHT_KEY(offsetof(Options, height))},
    .keys = (const Param[]){{"radius", &param_widths, offsetof(Options, radius), 0, 1,
                             .fallback = AS_TEXT(OCCLUSION_RADIUS), .placeholder = "R",
                             .help = "How far the rays go, in picture widths; at least one pixel"},
                            {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
