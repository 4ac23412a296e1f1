// --ao: ambient occlusion by horizons (Max, "Horizon mapping", 1988), a node for each ray.
#include <stdlib.h>

#include "steps/steps.h"

#include "cpu/glsl.h"

#include "horizon.glsl"

enum { RAYS = 24 };

typedef struct {
  double height, radius;
} Options;

// Steps lie at the squares, so they are closest near the start. Each ray's are staggered by the
// golden ratio, so that together they leave no ring unseen, which would show as bands.
static Horizon aim_ray(const double direction[2], int ray, double pixels, double relief,
                       Input *input) {
  const int major = fabs(direction[0]) >= fabs(direction[1]) ? 0 : 1;
  const double along = fabs(direction[major]), stagger = fmod(ray * 0.6180339887498949, 1);

  Horizon horizon = {.across_x = major,
                     .across_y = 1 - major,
                     .continues = ray > 0,
                     .weight = ray == RAYS - 1 ? 1.0f / RAYS : 1};
  for (int i = 0; i < RAY_STEPS; i++) {
    const double share = (i + stagger) / RAY_STEPS, wanted = floor(pixels * along * share * share);
    const double whole = fmin(fmax(wanted, i + 1), fmax(floor(pixels * along), 1));
    const double aside = whole * direction[1 - major] / along;
    // What lies in the outer half counts less and less, so that shade has no edge at the radius.
    const double left = fmin(fmax(2 - 2 * (whole - 1) / fmax(pixels * along, 1), 0), 1);
    int offset[2];
    offset[major] = (int)copysign(whole, direction[major]);
    offset[1 - major] = (int)floor(aside);
    horizon.steps[i] = (RayStep){offset[0], offset[1], (float)(aside - floor(aside)),
                                 (float)(left * relief * along / whole)};
    input->reach_x = (int)larger(input->reach_x, abs(offset[0]) + 1);
    input->reach_y = (int)larger(input->reach_y, abs(offset[1]) + 1);
  }
  return horizon;
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  (void)error;
  static const Operation operation = {FORMULA_OPERATION(horizon, Horizon), .kind = NODE_LOCAL,
                                      .cost = 4};
  const double turn[2] = {0.9659258262890683, 0.25881904510252074}; // Of 360 / RAYS degrees.
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  const double width = (double)graph->picture.size.width;
  const Node *heights = luma_node(graph, *image), *sum = heights;
  double direction[2] = {0.9914448613738104, 0.13052619222005157}; // Half of that.
  for (int ray = 0; ray < RAYS; ray++) {
    Input input = {heights};
    const Horizon horizon =
        aim_ray(direction, ray, options->radius * width, options->height * width, &input);
    sum =
        graph_add(graph, (Node){&operation, &horizon, .input_count = 2, .inputs = {input, {sum}}});
    const double x = direction[0], y = direction[1];
    direction[0] = x * turn[0] - y * turn[1];
    direction[1] = x * turn[1] + y * turn[0];
  }
  *image = grey_image(sum);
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
    .main = {"height", &param_widths, offsetof(Options, height), -1000, 1000, .fallback = "0.05",
             .placeholder = "HEIGHT", .help = "How high the value 1 stands, in picture widths"},
    .keys = (const Param[]){{"radius", &param_widths, offsetof(Options, radius), 0, 1,
                             .fallback = "0.05", .placeholder = "R",
                             .help = "How far the rays go, in picture widths; at least one pixel"},
                            {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
