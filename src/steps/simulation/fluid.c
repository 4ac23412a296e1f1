// --fluid
#include "steps/filter/alpha.h"
#include "steps/filter/average.h"
#include "steps/noise/fractal.h"
#include "steps/steps.h"

#include "steps/simulation/flow.h"

#define EDDIES 3.0       // How many eddies the initial flow has across the picture.
#define FIRST_SPEED 0.75 // The fastest parts of the initial flow then just fit in a flow map.

typedef struct {
  FluidSettings fluid;
  const char *velocity, *obstacles;
  int weighting;
} Options;

// The potential of Bridson, Hourihan and Nordenstam, "Curl-noise for procedural fluid flow" (2007).
static Image add_potential(Plan *plan) {
  const Fractal fractal = {3, {.x = EDDIES}, .lacunarity = 2, .gain = 0.4};
  return add_noise(
      plan,
      &(NoiseOptions){.type = NOISE_PERLIN, .fractal = fractal, .layer = OWN_LAYER, .flat = true});
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  FluidSettings settings = options->fluid;
  if (settings.lid != 0 && (graph->picture.seamless || settings.viscosity == 0))
    return refuse(error,
                  "lid= drags the fluid along a wall, so it needs --no-seamless and viscosity=");
  Image obstacles;
  if (!check_map_size(&graph->picture, error) ||
      (options->velocity && !plan_take_image(plan, options->velocity, &settings.velocity, error)) ||
      (options->obstacles && !plan_take_image(plan, options->obstacles, &obstacles, error)))
    return false;
  if (!options->velocity) {
    settings.velocity = add_potential(plan);
    settings.swirl = FIRST_SPEED / EDDIES;
  }
  if (options->obstacles)
    settings.obstacles = luma_node(graph, obstacles);
  if (settings.shows != SHOWS_DYE && plan_current_image_is_unused(plan, image))
    plan_notice(plan, NOTICE_WARNING,
                "with field=, it shows the flow and drops the current image; to use that as the "
                "first flow, name it with --as and give velocity=");
  plan_take_current_image(plan);
  if (settings.shows != SHOWS_DYE) {
    const Image flow = simulation_checked(graph, add_flow(graph, &settings));
    *image = (Image){3, {flow.nodes[0], flow.nodes[1], constant_node(graph, 0)}};
    return true;
  }
  const bool weighs = is_weighted(*image, options->weighting);
  if (weighs)
    premultiply(graph, image);
  settings.dye = *image;
  *image = simulation_checked(graph, add_flow(graph, &settings));
  image->meaning = settings.dye.meaning;
  image->units = settings.dye.units;
  if (weighs)
    unpremultiply(graph, image);
  return true;
}

#define AT(field) offsetof(Options, field)

const Step step_fluid = {
    .name = "fluid",
    .role = STEP_BUILDER,
    .summary = "Carry the current image along an incompressible flow",
    .details = "The image is dye in a fluid, which starts as seeded eddies unless velocity= is "
               "given. Lengths are in picture widths. With --no-seamless, or dye that does not "
               "tile, the edges are walls. It "
               "is stable at any dt, and more exact at a small one.",
    .example = "--frequency 1x12 --normalize --ramp fire --fluid 30 -o marbled.png",
    .main = {"steps", &param_integer, AT(fluid.steps), 0, MAX_SIMULATION_STEPS, .fallback = "50",
             .placeholder = "STEPS", .help = "How long it runs"},
    .keys =
        (const Param[]){
            {"dt", &param_real, AT(fluid.dt), 1e-9, 1e6, .fallback = "0.01", .placeholder = "T",
             .help = "The time step"},
            {"viscosity", &param_real, AT(fluid.viscosity), 0, 1e6, .fallback = "0",
             .placeholder = "NU",
             .help = "In square widths for each unit of time; 0.001 is syrupy"},
            {"vorticity", &param_real, AT(fluid.vorticity), 0, 1000, .fallback = "0",
             .placeholder = "E", .help = "Feeds the smallest eddies; about 5 looks like smoke"},
            {"velocity", &param_name, AT(velocity), .placeholder = "NAME",
             .help = "The first flow, signed, in widths for each unit of time: red rightward, "
                     "green downward"},
            {"obstacles", &param_name, AT(obstacles), .placeholder = "NAME",
             .help = "Solid where it is at least 0.5; those pixels keep their dye"},
            {"lid", &param_real, AT(fluid.lid), -1000, 1000, .fallback = "0",
             .placeholder = "SPEED",
             .help = "How fast the top wall slides rightward; needs --no-seamless and viscosity"},
            {"field", &param_choice, AT(fluid.shows), CHOICES("dye", "velocity", "flow"),
             .fallback = "dye",
             .help = "The dye, the signed velocity, or a flow map of 0.5 + velocity / 2"},
            WEIGHTING_KEY(AT(weighting)),
            {0},
        },
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
